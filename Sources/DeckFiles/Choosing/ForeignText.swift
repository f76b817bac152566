import Learning
import Platform
import UnicodeText

/// Recognises text in a syntax that kuchi does not read, such as XML or source code, which would give junk cards.
enum ForeignText {

  private static let openers: [(start: String, name: String)] = [
    ("<?xml", "XML"), ("<!doctype html", "HTML"), ("<html", "HTML"), ("<!doctype", "XML"), ("{\\rtf", "RTF"),
    ("\\documentclass", "LaTeX"), ("<?php", "source code"), ("#!/", "source code"), ("%pdf-", "PDF"),
  ]
  private static let codeSuffixes: Set<String> = Set(
    "c cc cpp cs css dart el go h hpp hs java js jsx kt lua m php pl py r rb rs scala sh sql swift ts tsx".words)
  private static let codeStarts: [String] = [
    "import ", "from ", "#include", "def ", "class ", "func ", "fn ", "function ", "const ", "let ", "var ", "return ",
    "package ", "public ", "private ", "export ", "use ", "using ", "print(", "(def", "INSERT INTO", "CREATE TABLE",
  ]

  static func refusal(_ name: String) -> String {
    "is \(name), which kuchi does not read; export its cards as CSV, or if it is a list after all, give --format"
  }

  static func name(of text: DeckText) -> String? {
    language(of: text) ?? (text.reading.acceptsBestGuess ? nil : app(of: text))
  }

  /// Names the kind of file if another program wrote it, such as subtitles or a log. Such lines have enough dashes,
  /// colons or commas to pass for a list.
  private static func app(of text: DeckText) -> String? {
    guard !text.isCalledTable, !text.suffix.begins("json") else { return nil }
    let lines = text.sample.prefix(150).map { $0.utf8.count > 300 ? String($0.trimmed.prefix(300)) : $0.trimmed }
    func count(_ isSo: (String) -> Bool) -> Int { lines.count(where: isSo) }
    if count({ $0 == "==========" }) > 0, count({ $0.begins("- ") && $0.includes(" | ") }) > 0 {
      return "a Kindle's clippings"
    }
    if count({ $0.includes(" --> ") && $0.first?.isNumber == true && $0.includes(":") }) * 8 > lines.count {
      return "subtitles"
    }
    if count({ $0.begins(":ANKI_NOTE_TYPE:") }) > 0, !text.text.includes(":drill:") { return "for anki-editor" }
    if lines.first == "---", lines.prefix(20).contains(where: { $0.begins("noteId:") }) { return "a note of Yanki's" }
    let wrongOnes = count { $0.begins("~") || ($0.includes("{") && $0.includes("~") && $0.includes("=")) }
    let opensAnswers = count {
      $0.ends("{") || ["{=", "{~", "{T}", "{F}", "{TRUE}", "{FALSE}", "{#"].contains(where: $0.includes)
    }
    if text.suffix == "gift"
      || (opensAnswers > 0 && wrongOnes >= max(2, opensAnswers / 2) && !text.isCalledMarkdown && !text.isMostlyTabbed)
    {
      return "Moodle's GIFT"
    }
    let nested = text.sample.prefix(150).filter { $0.first?.isWhitespace == true && $0.trimmed.begins("- ") }
    let arrows = nested.count { ($0.includes("→") && !$0.includes(" → ")) || $0.includes("↔") || $0.includes(" >> ") }
    if arrows > 1, arrows * 5 > lines.count, arrows * 5 < lines.count * 4, !text.text.includes("#card"),
      !text.text.includes("#flashcards")
    {
      return "an export of RemNote's"
    }
    let timed = count {
      $0.prefix(40).split { !$0.isNumber && $0 != ":" }.contains { $0.count { $0 == ":" } >= 2 && $0.count >= 8 }
    }
    return !text.isMostlyTabbed && timed > 3
      && timed * 4 > lines.count * 3 ? "a log" : nil
  }

  private static func language(of text: DeckText) -> String? {
    let lines = text.sample.map { String($0.trimmed.prefix(300)) }
    guard let first = lines.first?.lowercased(), !text.isCalledMarkdown, !text.isMostlyTabbed else { return nil }
    // A deck about HTML tags or file headers may start like such a file, but has an answer on every line.
    let isList = text.isCalledTable && lines.allSatisfy { $0.includes(",") || $0.includes(";") }
    if !isList, let opener = openers.first(where: { first.begins($0.start) }) { return opener.name }
    guard !text.isCalledTable, !AnkiHeader(text.opening).isAnki else { return nil }
    if isXML(lines), !text.text.includes("<details") { return text.suffix.begins("htm") ? "HTML" : "XML" }
    let uncommented = lines.filter { !$0.begins("# ") && !$0.begins("//") }
    if isTOML(uncommented, isCalledSo: text.suffix == "toml") { return "TOML" }
    guard !["json", "jsonl", "yaml", "yml", "org"].contains(text.suffix), !first.begins("{"), !first.begins("["),
      !lines.contains(where: { $0.begins("```") || SideMarker(of: $0) != nil })
    else { return nil }
    let (code, sure) = (uncommented.count(where: isCode), codeSuffixes.contains(text.suffix))
    return (sure ? code > 0 : code >= 3 && code * 2 > uncommented.count) ? "source code" : nil
  }

  private static func isXML(_ lines: [String]) -> Bool {
    let tagged = lines.count { $0.begins("<") && $0.ends(">") && ![">,", ">;", " - "].contains(where: $0.includes) }
    return lines[0].begins("<") && tagged * 3 > lines.count * 2 && lines.contains { $0.includes("</") }
  }

  /// Whether the lines are TOML. A typed list has `=` too, but no quotes or brackets after it.
  private static func isTOML(_ lines: [String], isCalledSo: Bool) -> Bool {
    let tables = lines.count { $0.begins("[") && $0.ends("]") && !$0.includes(",") }
    let values = lines.count { $0.cut(at: "=")?.after.trimmed.first.map("\"'[{".contains) == true }
    return values > 0 && (isCalledSo || (tables > 0 && (tables + values) * 3 > lines.count * 2))
  }

  private static func isCode(_ line: String) -> Bool {
    if ["{", "}", "};", ");", "},", "],", "];", "):", "= ["].contains(where: line.ends) { return !line.includes("{{") }
    guard codeStarts.contains(where: line.begins), !line.includes(" - ") else { return false }
    return line.contains(where: "(=<\"".contains) || line.ends(";") || line.ends(":") || line.includes("import ")
  }
}
