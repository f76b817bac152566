import CDigests

/// Returns a text's SHA-1 digest in hexadecimal, which Anki uses for checksums and for the names of formulas' pictures.
func sha1(_ text: String) -> String {
  var hex = [CChar](repeating: 0, count: Int(SHA1_DIGEST_LENGTH) * 2 + 1)
  let bytes = Array(text.utf8)
  SHA1Data(bytes, bytes.count, &hex)
  return String(decoding: hex.dropLast().map { UInt8($0) }, as: UTF8.self)
}
