import Platform

/// What goes between kuchi and its painter: the two lengths, the packed head, and the pixels as they lie in memory.
package struct Message: Sendable {
  package var head: [UInt8]
  package var pixels: [UInt32] = []

  /// The bytes that are sent before the pixels: the two lengths and the head.
  package var opening: [UInt8] { [UInt32(head.count), UInt32(pixels.count)].withUnsafeBytes(Array.init) + head }
}

/// Gathers one message after another, however they are split across reads.
package struct MessageReader {
  package enum Progress {
    case waiting
    case whole(Message)
    /// The other side has gone, or has sent nonsense.
    case ended
  }

  private static let mostItems: UInt32 = 64 << 20

  private var lengths: [UInt32] = [0, 0]
  private var message: Message?
  /// How many bytes have arrived: of the lengths at first, and of the message once the lengths are known.
  private var received: Int = 0

  package init() {}

  /// Reads until a message is whole, or until the stream would wait.
  package mutating func read(from stream: Descriptor) -> Progress {
    while true {
      if message == nil, received == 8 {
        guard lengths.allSatisfy({ $0 <= Self.mostItems }) else { return .ended }
        message = Message(
          head: Array(repeating: 0, count: Int(lengths[0])), pixels: Array(repeating: 0, count: Int(lengths[1])))
        received = 0
      }
      if let whole = message, received == whole.head.count + 4 * whole.pixels.count {
        self = MessageReader()
        return .whole(whole)
      }
      guard let count = fill(from: stream) else { return .ended }
      guard count > 0 else { return .waiting }
      received += count
    }
  }

  private mutating func fill(from stream: Descriptor) -> Int? {
    func fill(_ space: UnsafeMutableRawBufferPointer, from start: Int) -> Int? {
      stream.fill(UnsafeMutableRawBufferPointer(rebasing: space[start...]))
    }
    let start = received
    guard let headCount = message?.head.count else { return lengths.withUnsafeMutableBytes { fill($0, from: start) } }
    if start < headCount { return message?.head.withUnsafeMutableBytes { fill($0, from: start) } }
    return message?.pixels.withUnsafeMutableBytes { fill($0, from: start - headCount) }
  }
}
