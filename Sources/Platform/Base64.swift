internal import Libc

package func base64(_ bytes: [UInt8]) -> [UInt8] {
  let capacity = (bytes.count + 2) / 3 * 4 + 1
  return [UInt8](unsafeUninitializedCapacity: capacity) { text, count in
    count = max(0, Int(kuchi_base64(bytes, bytes.count, text.baseAddress, capacity)))
  }
}
