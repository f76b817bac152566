/// Foundation's `ProcessInfo` gives the same, but is slow to set up for something that every launch needs.
package func processEnvironment() -> [String: String] {
  var (environment, next): ([String: String], UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) = (
    [:], kuchi_environment()
  )
  while let entry = next?.pointee {
    if let equals = strchr(entry, 0x3D) {
      environment[String(decoding: UnsafeRawBufferPointer(start: entry, count: equals - entry), as: UTF8.self)] =
        String(cString: equals + 1)
    }
    next = next?.successor()
  }
  return environment
}
