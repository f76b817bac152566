import CXXHash
import UnicodeText

/// XXH3, which unlike Swift's `Hasher` is the same in every process.
package enum Digest {
  /// The 128-bit hash, as its canonical bytes in hexadecimal.
  package static func hex(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    let hash = XXH3_128bits(bytes.baseAddress, bytes.count)
    return String(unsafeUninitializedCapacity: 32) { digits in
      for place in 0..<32 {
        let nibble = UInt8((place < 16 ? hash.high64 : hash.low64) >> UInt64(60 - 4 * (place % 16)) & 15)
        digits[place] = nibble + (nibble < 10 ? 0x30 : 0x57)
      }
      return 32
    }
  }

  package static func hex(_ text: String) -> String { text.withBytes(hex) }

  /// The hash of two texts with a byte between them, without making a string of the three.
  package static func hex(_ first: String, joinedBy separator: UInt8, _ second: String) -> String {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: first.utf8.count + 1 + second.utf8.count) { joined in
      let middle = first.withBytes { joined.initialize(fromContentsOf: $0) }
      joined[middle] = separator
      let end = second.withBytes { joined[(middle + 1)...].initialize(fromContentsOf: $0) }
      return hex(UnsafeBufferPointer(rebasing: joined[..<end]))
    }
  }

  package static func number(_ text: String) -> Int { text.withBytes { number(UnsafeRawBufferPointer($0)) } }

  package static func number(_ bytes: UnsafeRawBufferPointer) -> Int {
    Int(truncatingIfNeeded: XXH3_64bits(bytes.baseAddress, bytes.count))
  }
}
