/** A fault in a file, a name that does not exist, or a call that is not allowed. */
export class AssetError extends Error {
  override readonly name = "AssetError";
  /** The diagnostic code of its first fault, such as `F101` for a missing file. */
  readonly code: string;

  /** Takes lines of the form `file:line: error A114: cause; remedy`. */
  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = /\berror ([A-Z]\d{3}): /.exec(message)?.[1] ?? "";
  }
}

/** The codes of docs/diagnostics.md that this package reports itself. */
export const codes = {
  fileMissing: "F101",
  wrongKind: "F104",
  checksumMismatch: "F108",
  readRefused: "S101",
  outOfMemory: "S103",
  badCall: "C101",
  pageSizeMismatch: "A112",
  decoderMissing: "I103",
  openglMissing: "D109",
  textureTooLarge: "D104",
} as const;

export function fault(code: string, file: string, text: string, cause?: unknown): AssetError {
  return new AssetError(`${file && `${file}: `}error ${code}: ${text}`,
                        cause === undefined ? undefined : {cause});
}
