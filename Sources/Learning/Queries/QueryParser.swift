import Content
import UnicodeText

/// Reads a query's logic: words side by side must all hold, `or` binds more loosely, and `-` and brackets as usual.
struct QueryParser {
  private enum Token: Equatable {
    case open, close, not, and, or
    /// A term without its quotes, but still with its backslashes.
    case term(String)
  }

  private static let longest: Int = 10_000

  private var tokens: ArraySlice<Token>

  static func parse(_ text: String) throws(QueryError) -> Query {
    guard text.utf8.count <= longest else { throw QueryError(text, "is too long for a query; shorten it") }
    var parser = QueryParser(tokens: try tokens(of: text)[...])
    guard !parser.tokens.isEmpty else { return .all([]) }
    let query = try parser.alternatives(depth: 0)
    guard parser.tokens.isEmpty else { throw QueryError(")", "closes nothing; remove it, or write \\)") }
    return query
  }

  private static func tokens(of text: String) throws(QueryError) -> [Token] {
    var tokens: [Token] = []
    var rest = ArraySlice(text.unicodeScalars)
    while let first = rest.first {
      let next = rest.dropFirst().first
      if first.isSpace || first == "(" || first == ")" {
        rest.removeFirst()
        if !first.isSpace { tokens.append(first == "(" ? .open : .close) }
      } else if first == "-", let next, !next.isSpace, next != ")", tokens.last != .not {
        rest.removeFirst()
        tokens.append(.not)
      } else {
        tokens.append(try term(from: &rest))
      }
    }
    return tokens
  }

  /// Reads one term: a word, a phrase in quotes, or a name and a colon with a phrase after it.
  private static func term(from rest: inout ArraySlice<Unicode.Scalar>) throws(QueryError) -> Token {
    let word = take(from: &rest) { $0.isSpace || "()\"".unicodeScalars.contains($0) }
    guard rest.first == "\"", word.isEmpty || (word.ends(":") && !word.ends("\\:")) else {
      return ["and": .and, "or": .or][word.lowercased()] ?? .term(word)
    }
    rest.removeFirst()
    let phrase = take(from: &rest) { $0 == "\"" }
    guard rest.popFirst() != nil else { throw QueryError(word + "\"" + phrase, "has no closing quote; add one") }
    guard !word.isEmpty || !phrase.isEmpty else {
      throw QueryError("\"\"", "is empty; put something between the quotes")
    }
    return .term(word + phrase)
  }

  private static func take(from rest: inout ArraySlice<Unicode.Scalar>, until ends: (Unicode.Scalar) -> Bool) -> String
  {
    var text = ""
    while let scalar = rest.first, !ends(scalar) {
      let length = scalar == "\\" ? 2 : 1
      text.unicodeScalars.append(contentsOf: rest.prefix(length))
      rest = rest.dropFirst(length)
    }
    return text
  }

  private mutating func alternatives(depth: Int) throws(QueryError) -> Query {
    var alternatives: [Query] = []
    repeat {
      var parts = [try operand(depth: depth, after: alternatives.isEmpty ? nil : "or")]
      while let next = tokens.first, next != .or, next != .close {
        parts.append(try operand(depth: depth, after: take(.and) ? "and" : nil))
      }
      alternatives.append(parts.count == 1 ? parts[0] : .all(parts))
    } while take(.or)
    return alternatives.count == 1 ? alternatives[0] : .any(alternatives)
  }

  private mutating func operand(depth: Int, after joiner: String?) throws(QueryError) -> Query {
    guard depth < InputLimits.nesting else { throw QueryError("(", "is nested too deeply; use fewer brackets") }
    switch tokens.popFirst() {
    case .term(let text): return try Query(term: text)
    case .not: return .not(try operand(depth: depth + 1, after: "-"))
    case .open:
      guard tokens.first != .close else { throw QueryError("()", "is empty; put something between the brackets") }
      let inner = try alternatives(depth: depth + 1)
      guard take(.close) else { throw QueryError("(", "is never closed; add a ), or write \\(") }
      return inner
    case .close where joiner == nil: throw QueryError(")", "closes nothing; remove it, or write \\)")
    case nil where joiner == nil: throw QueryError("(", "is never closed; add a ), or write \\(")
    case let token:
      let word = token == .or ? "or" : token == .and ? "and" : joiner ?? ""
      throw QueryError(word, "needs something on each side; to search for the word, put it in quotes")
    }
  }

  private mutating func take(_ token: Token) -> Bool { tokens.first == token && tokens.popFirst() != nil }
}
