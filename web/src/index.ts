import {Camera} from "./camera.js";
import {Character} from "./character.js";
import {Crowd} from "./crowd.js";
import {AssetError} from "./errors.js";
import {Level} from "./level.js";
import {Light} from "./light.js";
import {Machine} from "./machine.js";
import {Renderer} from "./renderer.js";
import {Sprites} from "./sprites.js";

export {Camera} from "./camera.js";
export {Character, type CharacterOptions, directionOf, type Pose} from "./character.js";
export {Crowd, type CrowdEvent} from "./crowd.js";
export type {Fetch} from "./download.js";
export type {Effect, Fire, Glass, Shockwave} from "./effects.js";
export {AssetError} from "./errors.js";
export {type LayerKey, Level, type LevelOptions, loadLevel} from "./level.js";
export {Light} from "./light.js";
export type {LoadOptions} from "./loading.js";
export {loadMachine, Machine} from "./machine.js";
export type {MapLayer, MapObject, MapTile, Properties, PropertyValue} from "./map_parts.js";
export {type Blend, type Layer, type Lighting, Renderer} from "./renderer.js";
export {labelFont, loadSprites, Sprites, type TextStyle} from "./sprites.js";
export type {Color, Depth, Direction, Point, Rect, Size} from "./types.js";
export {init} from "./wasm.js";

// Errors name these classes, and a minifier renames them.
const classes = {AssetError, Camera, Character, Crowd, Level, Light, Machine, Renderer, Sprites};
for (const [name, type] of Object.entries(classes)) Object.defineProperty(type, "name", {value: name});
