internal import Libc

/// An open stream.
package struct Descriptor: Equatable, Sendable {
  /// Whatever was reading the stream has stopped, as `head` does.
  package struct Closed: Error {}

  package static let input: Descriptor = Descriptor(STDIN_FILENO, name: "standard input")
  package static let output: Descriptor = Descriptor(STDOUT_FILENO, name: "standard output")
  package static let errors: Descriptor = Descriptor(STDERR_FILENO, name: "standard error")

  package let number: Int32
  private let name: String

  package init(_ number: Int32, name: String) {
    self.number = number
    self.name = name
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// Whether a write would go through without waiting.
  package var isWritable: Bool {
    var watched = pollfd(fd: number, events: Int16(POLLOUT), revents: 0)
    return poll(&watched, 1, 0) != 0
  }

  /// Sleeps until one of `readers` has something, `writer` has room, or the time is up. Returns the readers that have.
  @discardableResult
  package static func wait(for readers: [Descriptor], or writer: Descriptor? = nil, seconds: Double?) -> [Descriptor] {
    var watched = readers.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
    if let writer { watched.append(pollfd(fd: writer.number, events: Int16(POLLOUT), revents: 0)) }
    let milliseconds = seconds.map { Int32(($0.clamped(to: 0...1_000_000) * 1000).rounded(.up)) }
    poll(&watched, nfds_t(watched.count), milliseconds ?? -1)
    return zip(readers, watched).filter { $1.revents != 0 }.map(\.0)
  }

  /// What can be read now; nil at the end of input.
  package func take() -> [UInt8]? {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16384) { buffer in
      fill(UnsafeMutableRawBufferPointer(buffer)).map { Array(buffer[..<$0]) }
    }
  }

  /// Reads into the space, and says how much that was; nil at the end of input.
  package func fill(_ space: UnsafeMutableRawBufferPointer) -> Int? {
    let count = read(number, space.baseAddress, space.count)
    if count < 0, errno == EAGAIN || errno == EINTR { return 0 }
    return count > 0 ? count : nil
  }

  /// Writes what fits without waiting, and says how much that was; nil if the stream is closed.
  package func offer(_ bytes: ArraySlice<UInt8>) -> Int? {
    let written = bytes.withUnsafeBytes { kuchi_offer(number, $0.baseAddress, $0.count) }
    return written >= 0 ? written : errno == EAGAIN || errno == EINTR ? 0 : nil
  }

  /// Writes every byte, through short writes and interruptions.
  package func write(_ bytes: ArraySlice<UInt8>) throws { try bytes.withUnsafeBytes(write) }

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    var rest = bytes
    while !rest.isEmpty {
      let written = Libc.write(number, rest.baseAddress, rest.count)
      if written < 0, errno == EPIPE { throw Closed() }
      guard written >= 0 || errno == EINTR else { throw Failure.system("write it", file: name) }
      rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(max(written, 0)))
    }
  }

  /// Writes a text and ignores any failure, for when there is nowhere to report one.
  package func send(_ text: String) { try? write(ArraySlice(text.utf8)) }
}
