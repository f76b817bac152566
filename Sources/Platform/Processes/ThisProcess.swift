internal import Libc

/// The running program, and what it was given.
package enum ThisProcess {
  /// The environment's variables, by name.
  package static var environment: [String: String] {
    var environment: [String: String] = [:]
    var next = kuchi_environment()
    while let entry = next?.pointee {
      if let equals = strchr(entry, Int32(UInt8(ascii: "="))) {
        let name = String(decoding: UnsafeRawBufferPointer(start: entry, count: equals - entry), as: UTF8.self)
        environment[name] = String(cString: equals + 1)
      }
      next = next?.successor()
    }
    return environment
  }

  /// The command line, without the program's own name.
  package static var arguments: [String] {
    (1...).lazy.map { kuchi_arguments()?[$0] }.prefix { $0 != nil }.compactMap { $0.map { String(systemName: $0) } }
  }

  package static var id: Int { Int(getpid()) }

  package static var executable: String? {
    var buffer = [CChar](repeating: 0, count: 4096)
    return kuchi_executable_path(&buffer, 4096) ? String(nulTerminated: buffer) : nil
  }

  /// The user's home folder, as the list of accounts has it.
  package static var accountFolder: String? { getpwuid(getuid())?.pointee.pw_dir.map { String(cString: $0) } }

  /// Sets a variable of the environment, or with nil removes it.
  package static func setVariable(_ name: String, to value: String?) {
    if let value { setenv(name, value, 1) } else { unsetenv(name) }
  }

  /// Has a closed pipe and a full disk reported by the write that meets them, rather than by a signal.
  package static func reportWriteFailures() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Gives back what it can, and returns the bytes that are still resident.
  package static func shedMemory() -> Int { Int(kuchi_shed_memory()) }

  /// Has the process killed after so long, unless this is called again first. 0 lifts the limit.
  package static func limitTime(toSeconds seconds: Int) { alarm(UInt32(seconds)) }

  /// Makes allocations fail once the process has this much memory.
  package static func limitMemory(toBytes bytes: Int) { kuchi_limit_memory(Int64(bytes)) }

  /// Has the process killed when the one that started it ends, however that does.
  package static func endWithParent() { kuchi_end_with_parent() }

  package static func end(status: Int32) -> Never { exit(status) }
}
