import Platform

/// "1 card", "2,000 cards".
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

/// A number with exactly `places` decimals.
package func decimal(_ number: Double, places: Int) -> String {
  var buffer = [CChar](repeating: 0, count: 400)
  _ = withVaList([Int32(places), number]) { vsnprintf(&buffer, 400, "%.*f", $0) }
  return String(nulTerminated: buffer)
}
