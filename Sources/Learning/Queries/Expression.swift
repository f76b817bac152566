internal import CPCRE
import UnicodeText

/// A regular expression that ignores case, as Anki's do.
package struct Expression: Hashable, Sendable {
  /// An expression that is ready to be used, on one thread.
  package final class Matcher {
    private let source: String
    private let code: OpaquePointer
    private let match: OpaquePointer?

    fileprivate init(_ source: String) throws(QueryError) {
      var (error, offset): (Int32, Int) = (0, 0)
      let bytes = Array(source.utf8) + [0]
      let options = PCRE2_UTF | PCRE2_UCP | PCRE2_CASELESS | PCRE2_MATCH_INVALID_UTF | PCRE2_DOLLAR_ENDONLY
      guard let code = pcre2_compile_8(bytes, bytes.count - 1, options, &error, &offset, nil) else {
        var message = [UInt8](repeating: 0, count: 200)
        let length = max(0, Int(pcre2_get_error_message_8(error, &message, message.count)))
        throw QueryError(source, "is no regular expression: \(String(decoding: message[..<length], as: UTF8.self))")
      }
      (self.source, self.code, match) = (source, code, pcre2_match_data_create_8(1, nil))
    }

    deinit {
      pcre2_match_data_free_8(match)
      pcre2_code_free_8(code)
    }

    package func isFound(in text: String) throws(QueryError) -> Bool {
      let result = text.withBytes { pcre2_match_8(code, $0.baseAddress, $0.count, 0, 0, match, nil) }
      guard result >= PCRE2_ERROR_NOMATCH else { throw QueryError(source, "takes too long to match; simplify it") }
      return result >= 0
    }
  }

  private let source: String

  init(_ source: String) throws(QueryError) {
    self.source = source.nfc
    _ = try matcher()
  }

  /// Makes an expression that matches a whole word, which may have a query's wildcards in it.
  init(word: String) throws(QueryError) {
    var (source, isEscaped) = ("", false)
    for scalar in word.unicodeScalars {
      if exchange(&isEscaped, with: false) || !"\\*_".unicodeScalars.contains(scalar) {
        source += "\\x{\(String(scalar.value, radix: 16))}"
      } else if scalar == "\\" {
        isEscaped = true
      } else {
        source += scalar == "*" ? ".*" : "."
      }
    }
    try self.init("\\b\(source)\\b")
  }

  package func matcher() throws(QueryError) -> Matcher { try Matcher(source) }
}
