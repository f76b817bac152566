/// The top-level fields of a protocol buffer message. A damaged message gives the fields before the damage.
struct Protobuf {
  private enum WireType: Int {
    case varint = 0
    case fixed64 = 1
    case lengthDelimited = 2
    case fixed32 = 5
  }

  private var numbers: [Int: Int] = [:]
  private var blobs: [(field: Int, bytes: ArraySlice<UInt8>)] = []

  /// Each field as it was written.
  private var written: [(field: Int, bytes: ArraySlice<UInt8>)] = []

  init(_ message: some Sequence<UInt8>) {
    var rest = ArraySlice(message)
    while case let start = rest, let tag = Self.takeVarint(from: &rest), let type = WireType(rawValue: tag & 7) {
      let field = tag >> 3
      switch type {
      case .varint: numbers[field] = Self.takeVarint(from: &rest)
      case .fixed64: rest = rest.dropFirst(8)
      case .fixed32:
        blobs.append((field, rest.prefix(4)))
        rest = rest.dropFirst(4)
      case .lengthDelimited:
        guard let length = Self.takeVarint(from: &rest), (0...rest.count).contains(length) else { return }
        blobs.append((field, rest.prefix(length)))
        rest = rest.dropFirst(length)
      }
      written.append((field, start.dropLast(rest.count)))
    }
  }

  func number(_ field: Int) -> Int? { numbers[field] }

  func isSet(_ field: Int) -> Bool { numbers[field] ?? 0 != 0 }

  func text(_ field: Int) -> String {
    let blob = blobs.first { $0.field == field }
    return String(decoding: blob?.bytes ?? [], as: UTF8.self)
  }

  /// Returns a field that holds a float, or a packed list of floats.
  func reals(_ field: Int) -> [Double] {
    blobs.filter { $0.field == field }.flatMap { blob in
      stride(from: 0, to: blob.bytes.count - 3, by: 4).map { start in
        Double(Float(bitPattern: blob.bytes.dropFirst(start).prefix(4).reversed().reduce(0) { $0 << 8 | UInt32($1) }))
      }
    }.filter(\.isFinite)
  }

  /// Encodes the message with new values for some integer fields, and every other field as it was.
  func bytes(setting changed: [Int: Int]) -> [UInt8] {
    let new = changed.filter { $1 != 0 }.map { (field: $0, bytes: (Self.varint($0 << 3) + Self.varint($1))[...]) }
    return (written.filter { changed[$0.field] == nil } + new).sorted { $0.field < $1.field }.flatMap(\.bytes)
  }

  func messages(_ field: Int) -> [Protobuf] { blobs.filter { $0.field == field }.map { Protobuf($0.bytes) } }

  private static func varint(_ number: Int) -> [UInt8] {
    let rest = Int(bitPattern: UInt(bitPattern: number) >> 7)
    return rest == 0 ? [UInt8(number)] : [UInt8(number & 0x7F) | 0x80] + varint(rest)
  }

  private static func takeVarint(from bytes: inout ArraySlice<UInt8>) -> Int? {
    var value = 0
    for shift in stride(from: 0, to: 70, by: 7) {
      guard let byte = bytes.popFirst() else { return nil }
      value |= Int(byte & 0x7F) << shift
      if byte < 0x80 { return value }
    }
    return nil
  }
}
