/// Foundation's `ProcessInfo` gives the same, but is slow to set up for something that every launch needs.
package func processEnvironment() -> [String: String] {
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
