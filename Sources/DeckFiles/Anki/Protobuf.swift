/// The top-level fields of a protocol buffer message. A damaged message gives the fields before the damage.
struct Protobuf {
  private var numbers: [Int: Int] = [:]
  private var blobs: [(field: Int, bytes: ArraySlice<UInt8>)] = []

  init(_ message: some Sequence<UInt8>) {
    var rest = ArraySlice(message)
    func varint() -> Int? {
      var value = 0
      for shift in stride(from: 0, to: 70, by: 7) {
        guard let byte = rest.popFirst() else { return nil }
        value |= Int(byte & 0x7F) << shift
        if byte < 0x80 { return value }
      }
      return nil
    }
    while let tag = varint() {
      switch tag & 7 {
      case 0: numbers[tag >> 3] = varint()
      case 1, 5: rest = rest.dropFirst(tag & 7 == 1 ? 8 : 4)
      case 2:
        guard let length = varint(), (0...rest.count).contains(length) else { return }
        blobs.append((tag >> 3, rest.prefix(length)))
        rest = rest.dropFirst(length)
      default: return
      }
    }
  }

  func number(_ field: Int) -> Int { numbers[field] ?? 0 }

  func text(_ field: Int) -> String { String(decoding: blobs.first { $0.field == field }?.bytes ?? [], as: UTF8.self) }

  func messages(_ field: Int) -> [Protobuf] { blobs.filter { $0.field == field }.map { Protobuf($0.bytes) } }
}
