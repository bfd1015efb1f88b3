// Does to a tool what other programs and users do on Windows.
//   meddle hold FILE [deletable]   keeps FILE open until the standard input ends
//   meddle interrupt COMMAND       sends Ctrl-C to COMMAND when a line comes; prints its exit code

#include <windows.h>

#include <iostream>
#include <string>

namespace {

void announce_and_wait() {
  std::cout << "ready" << '\n' << std::flush;
  std::string line;
  std::getline(std::cin, line);
}

int hold(const char* file, bool is_deletable) {
  const DWORD sharing = FILE_SHARE_READ | (is_deletable ? FILE_SHARE_DELETE : 0);
  if (CreateFileA(file, GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr) ==
      INVALID_HANDLE_VALUE)
    return 1;
  announce_and_wait();
  return 0;
}

int interrupt(char* command) {
  STARTUPINFOA start{.cb = sizeof start};
  PROCESS_INFORMATION child{};
  if (CreateProcessA(nullptr, command, nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr, nullptr,
                     &start, &child) == FALSE)
    return 1;
  announce_and_wait();
  FreeConsole();
  if (AttachConsole(child.dwProcessId) == FALSE) return 1;
  SetConsoleCtrlHandler(nullptr, TRUE);
  GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD code = 0;
  GetExitCodeProcess(child.hProcess, &code);
  std::cout << std::hex << code << '\n' << std::flush;
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  return std::string(argv[1]) == "hold" ? hold(argv[2], argc > 3) : interrupt(argv[2]);
}
