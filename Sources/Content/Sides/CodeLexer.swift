import Platform
import UnicodeText

/// Colours the comments, strings, numbers and keywords of code. It knows only as much of each language as those need.
package struct CodeLexer {
  private typealias Token = (bytes: Range<Int>, ink: TextStyle.Ink)

  private struct Family {
    var names: String
    var lineComments: [String]
    var blockComment: (open: String, close: String)?
    var quotes: String = "\"'"
    var keywords: String
  }

  private static let shared: String =
    "if else for while do return break continue class import try catch throw true false in case switch default "
  private static let families: [Family] = [
    Family(
      names: "c h cpp c++ cc hpp cs c# csharp java kotlin kt scala swift go golang rust rs zig dart js javascript jsx "
        + "ts typescript tsx php json jsonc objc groovy solidity glsl",
      lineComments: ["//"], blockComment: ("/*", "*/"), quotes: "\"'`",
      keywords: shared + """
        abstract as async auto await bool char const constexpr defer delete double dyn enum export extends extern final \
        finally float fn from fun func function guard impl implements include instanceof int interface let long loop \
        match mod move mut namespace new nil null nullptr of override package private protected protocol pub public \
        range self Self sizeof static struct super template this throws trait type typedef typename typeof undefined \
        unsafe unsigned use using val var virtual void where yield
        """),
    Family(
      names: "python py python3 pycon ruby rb perl r julia elixir nim", lineComments: ["#"],
      keywords: shared + """
        and as assert async await begin def del elif elsif end except False finally from function global is lambda \
        module my nil None nonlocal not or pass raise require rescue self sub True unless with yield
        """),
    Family(
      names: "sh bash zsh fish shell console yaml yml toml make makefile dockerfile ini conf powershell nix",
      lineComments: ["#"],
      keywords: "if then elif else fi for while until do done case esac in function export true false"),
    Family(
      names: "sql mysql postgresql psql sqlite plsql", lineComments: ["--"], blockComment: ("/*", "*/"),
      keywords: """
        add all alter and as asc between by case create delete desc distinct drop else end exists foreign from group \
        having in index inner insert into is join key left like limit not null on or order outer over partition \
        primary references right select set table then union update values view when where with
        """),
    Family(
      names: "haskell hs elm", lineComments: ["--"], blockComment: ("{-", "-}"), quotes: "\"",
      keywords: shared + "data deriving instance let module newtype of then type where"),
    Family(
      names: "lua", lineComments: ["--"],
      keywords: shared + "and elseif end function local nil not or repeat then until"),
    Family(
      names: "ocaml ml sml fsharp", lineComments: [], blockComment: ("(*", "*)"), quotes: "\"",
      keywords: shared + "and end fun function let match module of open rec then type val with"),
    Family(
      names: "lisp scheme racket clojure elisp emacs-lisp asm nasm", lineComments: [";"], quotes: "\"",
      keywords: "cond def define defmacro defn defun fn if lambda let when"),
    Family(names: "html xml svg vue", lineComments: [], blockComment: ("<!--", "-->"), quotes: "\"", keywords: ""),
    Family(names: "css scss less", lineComments: [], blockComment: ("/*", "*/"), keywords: "important media import"),
  ]
  private static let unlexed: Set<String> = Set("text txt plain plaintext none output markdown md".words)

  private let bytes: [UInt8]
  private let family: Family
  private let keywords: Set<String>

  /// Returns the code with syntax colours. Code that its author has coloured is unchanged, and so is text that is not
  /// plainly code.
  package static func colored(_ code: StyledText, language: String) -> StyledText {
    guard !code.runs.contains(where: \.style.isColored) else { return code }
    if ["diff", "patch"].contains(language.lowercased()) { return inked(code, changes(in: code.text)) }
    guard let family = family(named: language, of: code.text) else { return code }
    // SQL's keywords may be in either case.
    let keywords = family.keywords + (family.names.begins("sql") ? " " + family.keywords.uppercased() : "")
    let lexer = CodeLexer(bytes: Array(code.text.utf8), family: family, keywords: Set(keywords.words))
    return inked(code, lexer.tokens)
  }

  private static func changes(in diff: String) -> [Token] {
    let inks: [Character: TextStyle.Ink] = ["+": .string, "-": .color(0xE5484D), "@": .comment]
    var start = 0
    return diff.pieces("\n").compactMap { line in
      defer { start += line.utf8.count + 1 }
      return line.first.flatMap { inks[$0] }.map { (start..<start + line.utf8.count, $0) }
    }
  }

  private static func inked(_ code: StyledText, _ tokens: [Token]) -> StyledText {
    var (spans, position) = ([(text: String, style: TextStyle)](), 0)
    for (bytes, ink) in tokens {
      spans += code.slice(position..<bytes.lowerBound).spans
      spans += code.slice(bytes).spans.map {
        ($0.text, $0.style.contains(.cloze) ? $0.style : TextStyle(ink: ink).union($0.style))
      }
      position = bytes.upperBound
    }
    return code.respanned(spans + code.slice(position..<code.text.utf8.count).spans)
  }

  private static func family(named language: String, of code: String) -> Family? {
    func known(_ name: String) -> Family? { families.first { $0.names.words.contains(name) } }
    let name = language.lowercased()
    return unlexed.contains(name) ? nil : known(name) ?? likelyLanguage(of: code.trimmed).flatMap(known)
  }

  private static func likelyLanguage(of code: String) -> String? {
    if ["SELECT ", "INSERT INTO", "CREATE TABLE", "DELETE FROM"].contains(where: code.uppercased().begins) {
      return "sql"
    }
    if code.begins("<"), code.includes("</") { return "html" }
    if code.begins("$ ") || code.begins("#!") { return "sh" }
    if ["def ", "):\n", "self.", "elif ", "# "].contains(where: code.includes), !code.includes(";\n") {
      return "python"
    }
    return [";", "{", "(", " = "].contains(where: code.includes) ? "c" : nil
  }

  private var tokens: [Token] {
    var tokens: [Token] = []
    var position = 0
    while position < bytes.count {
      let (end, ink) = token(at: position)
      if let ink { tokens.append((position..<end, ink)) }
      position = end
    }
    return tokens
  }

  private func token(at start: Int) -> (end: Int, ink: TextStyle.Ink?) {
    if let (open, close) = family.blockComment, has(open, at: start) {
      return (end(after: close, from: start + open.utf8.count), .comment)
    }
    // A `#` in `$#` or an address's `//` starts no comment.
    if family.lineComments.contains(where: { has($0, at: start) }), !"$:{".utf8.contains(bytes[safe: start - 1] ?? 0) {
      return (bytes[start...].firstIndex(of: 0x0A) ?? bytes.count, .comment)
    }
    if family.quotes.utf8.contains(bytes[start]), let end = endOfString(from: start) { return (end, .string) }
    guard Self.isInWord(bytes[start]) else { return (start + 1, nil) }
    let isNumber = Unicode.Scalar(bytes[start]).isDigit
    let end = (start..<bytes.count).first { place in
      !Self.isInWord(bytes[place])
        && !(isNumber && bytes[place] == UInt8(ascii: ".") && Unicode.Scalar(bytes[safe: place + 1] ?? 0).isDigit)
    }
    let word = String(decoding: bytes[start..<(end ?? bytes.count)], as: UTF8.self)
    let before = bytes[safe: start - 1]
    let isTag = family.keywords.isEmpty && (before == UInt8(ascii: "<") || has("</", at: max(0, start - 2)))
    let isKeyword = isTag || (keywords.contains(word) && !".-".utf8.contains(before ?? 0))
    return (end ?? bytes.count, isNumber ? .number : isKeyword ? .keyword : nil)
  }

  /// Returns the offset just past a string. Nil if the quote opens no string: it is not closed on its line, or is an
  /// apostrophe or a lifetime in Rust.
  private func endOfString(from start: Int) -> Int? {
    let quote = bytes[start]
    let triple = String(repeating: Character(Unicode.Scalar(quote)), count: 3)
    if has(triple, at: start) { return end(after: triple, from: start + 3) }
    let isSingle = quote == UInt8(ascii: "'")
    if isSingle, let before = bytes[safe: start - 1],
      "&<".utf8.contains(before) || (Self.isInWord(before) && !"bfr".utf8.contains(before))
    {
      return nil
    }
    var position = start + 1
    while position < min(bytes.count, start + 1000), bytes[position] != 0x0A {
      if bytes[position] == quote { return position + 1 }
      position += bytes[position] == UInt8(ascii: "\\") ? 2 : 1
    }
    return nil
  }

  private static func isInWord(_ byte: UInt8) -> Bool {
    byte >= 0x80 || byte == UInt8(ascii: "_") || Unicode.Scalar(byte).isDigit || (0x61...0x7A).contains(byte | 0x20)
  }

  private func has(_ mark: String, at position: Int) -> Bool { bytes[position...].starts(with: mark.utf8) }

  private func end(after mark: String, from start: Int) -> Int {
    (start..<max(start, bytes.count)).first { has(mark, at: $0) }.map { $0 + mark.utf8.count } ?? bytes.count
  }
}
