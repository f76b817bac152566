import Content
import Learning
import Platform
import UnicodeText

/// Digests of some of a file's lines, by which the file is recognised under another name and after small changes.
struct Sketch {
  private static let openingBytes: Int = 32 << 10
  private static let size: Int = 12
  private static let mostCards: Int = 150

  let digests: Set<Int>

  /// Sketches all of a file's first lines, so that stored sketches can be looked for in it.
  init(ofFile path: String) { digests = Set(Self.lines(of: Self.opening(of: path)).flatMap(Self.digests)) }

  /// Makes the small sketch that is stored. It takes each card's longest line, so that files which share only a
  /// template do not look alike.
  init(of cards: [FlashCard], in bytes: [UInt8]) {
    let lines = Self.lines(of: bytes)
    let own = cards.lazy.prefix { $0.origin.line <= lines.count }.prefix(Self.mostCards).compactMap { card in
      card.origin.span.lines.compactMap { lines[safe: $0 - 1] }.max { $0.utf8.count < $1.utf8.count }
    }
    let telling = cards.first?.origin.format.isText == false ? lines : Array(own)
    digests = Set(Set(Set(telling).flatMap(Self.digests)).sorted().prefix(Self.size))
  }

  init(stored text: String) { digests = Set(text.words.compactMap { Int($0, radix: 16) }) }

  static func opening(of path: String) -> [UInt8] { (try? Files.bytes(of: path, atMost: openingBytes)) ?? [] }

  var stored: String { digests.sorted().map { String($0, radix: 16) }.joined(separator: " ") }

  /// Returns the fraction of this sketch's digests that are also in `other`.
  func share(in other: Sketch) -> Double {
    Double(digests.intersection(other.digests).count) / Double(max(1, digests.count))
  }

  private static func lines(of bytes: [UInt8]) -> [String] {
    bytes.withUnsafeBufferPointer {
      String(decoding: UnsafeBufferPointer(rebasing: $0.prefix(openingBytes)), as: UTF8.self)
    }.lines
  }

  /// Returns a digest for each piece of a line between closing braces, since JSON may have all its records on one line.
  private static func digests(of line: String) -> [Int] {
    line.pieces("}").filter { $0.containsByte { $0 >= UInt8(ascii: "0") } }.map { Digest.number($0) & 0xFFFF_FFFF }
  }
}
