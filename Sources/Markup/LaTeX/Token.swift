import Content
import UnicodeText

/// A command, a character or a run of white space in LaTeX.
struct Token: Sendable {
  enum Kind: Equatable, Sendable {
    case command(String)
    case character(Unicode.Scalar)
    case space
  }

  var kind: Kind
  /// Whether the token is inside the cloze that is asked for. A cloze may begin and end anywhere, even between a
  /// fraction's two halves.
  var isAsked: Bool = false

  var commandName: String? { if case .command(let name) = kind { name } else { nil } }

  private var isDigit: Bool { if case .character(let scalar) = kind { scalar.isDigit } else { false } }

  var source: String {
    switch kind {
    case .command(let name): "\\" + name
    case .character(let scalar): String(scalar)
    case .space: " "
    }
  }

  /// Splits LaTeX into tokens. A blank line is `\par`. A `%` starts a comment, unless it follows a number or is in a
  /// formula's last line, where it more likely means per cent.
  static func lex(_ source: String, isProse: Bool = false) -> [Token] {
    var tokens: [Token] = []
    var rest = ArraySlice(source.unicodeScalars)
    var isAsked = false
    let lastBreak = rest.lastIndex(of: "\n") ?? -1
    while let scalar = rest.popFirst() {
      var kind = Kind.character(scalar)
      if scalar == Marker.clozeStart || scalar == Marker.clozeEnd {
        isAsked = scalar == Marker.clozeStart
        continue
      } else if scalar == "%", isProse || rest.startIndex <= lastBreak, !tokens.suffix(2).contains(where: \.isDigit) {
        rest = rest.drop { $0 != "\n" }.dropFirst()
        continue
      } else if scalar.isSpace {
        let run = rest.prefix(while: \.isSpace)
        rest = rest.dropFirst(run.count)
        kind = ([scalar] + run).count { $0 == "\n" } > 1 ? .command("par") : .space
      } else if scalar == "\\", let first = rest.first {
        let name = isLetter(first) ? rest.prefix(while: isLetter) : rest.prefix(1)
        rest = rest.dropFirst(name.count)
        kind = .command(first.isSpace ? " " : String(String.UnicodeScalarView(name)))
      }
      tokens.append(Token(kind: kind, isAsked: isAsked))
    }
    return tokens
  }

  static func isLetter(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && scalar.properties.isAlphabetic }
}

extension ArraySlice<Token> {
  /// LaTeX that gives these tokens again.
  var source: String {
    var text = ""
    var isAsked = false
    var followsWord = false
    for token in self {
      if token.isAsked != isAsked { text.unicodeScalars.append(token.isAsked ? Marker.clozeStart : Marker.clozeEnd) }
      isAsked = token.isAsked
      if followsWord, case .character(let scalar) = token.kind, Token.isLetter(scalar) { text += " " }
      text += token.source
      followsWord = token.commandName?.unicodeScalars.first.map(Token.isLetter) == true
    }
    return isAsked ? text + String(Marker.clozeEnd) : text
  }

  /// The tokens' LaTeX without the marks of a cloze.
  var plainSource: String { map(\.source).joined() }

  mutating func skipSpaces() { self = drop { $0.kind == .space } }

  /// Takes a character if it comes next, with any space before it.
  mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard let next = firstIndex(where: { $0.kind != .space }), self[next].kind == .character(scalar) else {
      return false
    }
    self = self[(next + 1)...]
    return true
  }

  /// Consumes one token, or what stands between braces, and returns it.
  mutating func takeArgument() -> ArraySlice<Token> {
    if take("{") { return take(until: "}") }
    skipSpaces()
    defer { self = dropFirst() }
    return prefix(1)
  }

  mutating func takeOptionalArgument() -> ArraySlice<Token>? { take("[") ? take(until: "]") : nil }

  /// Consumes up to and including the next `closer` outside braces, and returns what stood before it. With no closer,
  /// it takes all that is left.
  mutating func take(until closer: Unicode.Scalar) -> ArraySlice<Token> {
    var depth = 0
    let end = firstIndex { token in
      if depth <= 0, token.kind == .character(closer) { return true }
      if token.kind == .character("{") { depth += 1 } else if token.kind == .character("}") { depth -= 1 }
      return false
    }
    defer { self = self[(end ?? endIndex)...].dropFirst() }
    return self[..<(end ?? endIndex)]
  }
}
