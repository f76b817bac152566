/// Formats a count with its noun, as "1 card" or "2,000 cards".
package func counted(_ count: Int, _ noun: String) -> String {
  var digits = String(count)
  for position in stride(from: digits.count - 3, to: 0, by: -3) {
    digits.insert(",", at: digits.index(digits.startIndex, offsetBy: position))
  }
  return "\(digits) \(noun)\(count == 1 ? "" : "s")"
}

/// A number with leading zeros.
package func padded(_ number: Int, to width: Int) -> String {
  let digits = String(number)
  return String(repeating: "0", count: max(0, width - digits.utf8.count)) + digits
}

/// A round number of bytes, as "256 KB".
package func byteSize(_ bytes: Int) -> String {
  bytes >= 1 << 30 ? "\(bytes >> 30) GB" : bytes >= 1 << 20 ? "\(bytes >> 20) MB" : "\(bytes >> 10) KB"
}

/// A share from 0 to 1, to the nearest whole percent.
package func percent(_ share: Double) -> String { "\(Int((share * 100).rounded()))%" }
