/// The bytes with which a file of Unicode text may name its encoding.
package struct ByteOrderMark: Sendable {
  /// UTF-32's little-endian mark starts with UTF-16's, so it must come first.
  private static let all: [ByteOrderMark] = [
    ByteOrderMark(bytes: [0xEF, 0xBB, 0xBF], family: "UTF-8", order: ""),
    ByteOrderMark(bytes: [0xFF, 0xFE, 0, 0], family: "UTF-32", order: "LE"),
    ByteOrderMark(bytes: [0, 0, 0xFE, 0xFF], family: "UTF-32", order: "BE"),
    ByteOrderMark(bytes: [0xFF, 0xFE], family: "UTF-16", order: "LE"),
    ByteOrderMark(bytes: [0xFE, 0xFF], family: "UTF-16", order: "BE"),
  ]

  package let bytes: [UInt8]
  /// The encoding's name in iconv, without the order of its bytes.
  let family: String
  private let order: String

  /// The encoding's full name in iconv, such as `UTF-16LE`.
  package var encoding: String { family + order }

  package static func starting(_ bytes: [UInt8]) -> ByteOrderMark? { all.first { bytes.starts(with: $0.bytes) } }
}
