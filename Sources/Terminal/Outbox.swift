import Platform

/// Output that the terminal has yet to take, so that a large image never holds input up.
struct Outbox {
  private var bytes: [UInt8] = []
  private var sent: Int = 0

  var isEmpty: Bool { sent == bytes.count }

  mutating func add(_ more: some Sequence<UInt8>) {
    bytes += more
    sendWhatFits()
  }

  mutating func sendWhatFits() {
    guard !isEmpty else { return }
    // After a failed write the bytes are dropped. A terminal that has gone is noticed when it is next read.
    sent += Descriptor.output.offer(bytes[sent...]) ?? bytes.count - sent
    if isEmpty { (bytes, sent) = ([], 0) }
  }

  /// Waits until everything is written. Half an image is never dropped, since what followed would be read as the rest
  /// of it.
  mutating func sendAll() {
    try? Descriptor.output.write(bytes[sent...])
    (bytes, sent) = ([], 0)
  }
}
