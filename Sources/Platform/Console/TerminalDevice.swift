internal import Libc

/// The terminal as the kernel sees it: its size, its queue of input, and the job that has it.
package enum TerminalDevice {
  /// The terminal's path, such as `/dev/pts/3`.
  package static var name: String? { ttyname(STDIN_FILENO).map { String(cString: $0) } }

  package static var size: (columns: Int, rows: Int, pixelWidth: Int, pixelHeight: Int) {
    let size = kuchi_measure_window()
    return (Int(size.columns), Int(size.rows), Int(size.pixel_width), Int(size.pixel_height))
  }

  /// Whether a shell is there to take the terminal when kuchi stops, and to resume it.
  package static var hasShell: Bool { getsid(0) != getpgrp() }

  /// Turns signals into bytes on a descriptor. After a crash, `reset` is written and the terminal's modes are put back.
  package static func watchSignals(reset: String) throws -> Descriptor {
    let number = kuchi_watch_signals(reset)
    guard number >= 0 else { throw Failure.system("set it up", file: "the terminal") }
    return Descriptor(number, name: "signals")
  }

  /// Tells the crash handler whether kuchi has the screen, and so whether there is anything to restore.
  package static func setScreenTaken(_ isTaken: Bool) { kuchi_set_screen_taken(isTaken) }

  package static func discardInput() { tcflush(STDIN_FILENO, TCIFLUSH) }

  /// Runs `body` with Ctrl+C left to other programs, and Ctrl+Z stopping the job as a whole.
  package static func yieldingKeys(_ body: () -> Void) {
    let interrupt = signal(SIGINT, SIG_IGN)
    let stop = signal(SIGTSTP, SIG_DFL)
    body()
    signal(SIGINT, interrupt)
    signal(SIGTSTP, stop)
  }

  /// Stops every process of the job until the shell resumes it.
  package static func stopJob() { kill(0, SIGTSTP) }

  package static func stopThisProcess() { raise(SIGSTOP) }

  /// Under LANG=C, or a locale that is not installed, curses would draw Japanese as blanks.
  package static func useUTF8() {
    _ = ["", "C.UTF-8", "en_US.UTF-8", "UTF-8"].first { (locale: String) in
      setlocale(LC_CTYPE, locale) != nil && String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
    }
  }

  /// The columns that the C library, and so curses, gives a code point; -1 if it does not know it.
  package static func width(of scalar: UInt32) -> Int { Int(kuchi_width(scalar)) }
}
