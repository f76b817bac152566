import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Yomitan's dictionaries: `index.json`, and banks of rows such as
/// `[term, reading, tags, rules, score, definitions, sequence, tags]`.
package enum Yomitan {
  /// The HTML tags, and below them the content names, of the nodes in a structured definition that hold no meaning.
  private static let asideTags: Set<String> = ["rt", "rp", "img", "details", "table"]
  private static let asideNames: [String] = [
    "example", "extra", "attribution", "forms", "-info", "tag", "note", "xref", "backlink", "preamble", "reference",
    "antonym", "synonym", "info-gloss", "redirect",
  ]
  private static let lists: Set<String> = ["ol", "ul"]

  package static func isBank(_ name: String) -> Bool { Path.name(of: name).begins("term_bank_") && name.ends(".json") }

  package static func imprint(_ index: JSON, file: String) -> DictionaryInfo {
    let name = index["title"]?.text?.nonEmpty ?? Path.stem(of: file)
    let credit = ["author", "attribution", "url"].compactMap { index[$0]?.text?.nonEmpty }
    return DictionaryInfo(
      name: name, language: index["sourceLanguage"]?.text.flatMap(Languages.code(given:)) ?? "",
      credit: credit.joined(separator: ", "))
  }

  package static func read(bank: JSON, file: String, into sink: some EntrySink) throws {
    guard case .array(let rows) = bank else { throw Failure("is not a list of terms; download it again", file: file) }
    // JMdict has a row for each sense, whose definitions are synonyms.
    var counts: [[String?]: Int] = [:]
    func identity(of row: [JSON]) -> [String?] { [row[0].text, row[1].text, row[safe: 6]?.integer.map(String.init)] }
    for row in rows.lazy.map(\.elements) where row.count > 6 && row[6].integer ?? 0 > 0 {
      counts[identity(of: row), default: 0] += 1
    }
    for (number, row) in rows.lazy.map(\.elements).enumerated() {
      guard row.count >= 5, let word = row[0].text else {
        throw Failure("its term \(number + 1) lacks a word, a reading or definitions; download it again", file: file)
      }
      let marks = [row[2], row[3], row[safe: 7] ?? .null].flatMap { $0.text?.words ?? [] }
      // In format 1, the definitions are the rest of the row.
      let definitions = row[safe: 5]?.text == nil ? row[safe: 5]?.elements ?? [] : Array(row.dropFirst(5))
      for case .array(let inflection) in definitions {
        if let lemma = inflection.first?.text { try sink.add(form: word, of: lemma) }
      }
      var texts = marks.contains("forms") ? [] : definitions.flatMap { senses(in: $0, of: word) }
      if counts[identity(of: row)] ?? 0 > 1, definitions.allSatisfy({ $0.text != nil }) {
        texts = [Gloss.joining(texts)]
      }
      // Jitendex keeps its part-of-speech marks inside the structured definition.
      let codes = definitions.flatMap {
        nodes(in: $0["content"] ?? .null, entersAsides: true) { $0["data"]?["code"] != nil }
      }
      var traits = (marks + codes.compactMap { $0["data"]?["code"]?.text }).reduce(into: Entry.Traits()) {
        $0.formUnion(Edict.traits(of: $1) ?? ($1 == "name" ? .name : []))
      }
      // The marks apply to the whole row, so with several senses there is no telling which is the rare one.
      if texts.count > 1 { traits.remove(.rare) }
      let (reading, score) = (row[1].text?.nonEmpty, row[4].number ?? 0)
      let isCommon = marks.contains { ["P", "★", "⭐"].contains($0) } || score >= Double(Entry.common)
      try sink.add(
        Entry(
          word, reading: reading, meanings: texts.map { Entry.Meaning($0, traits) },
          weight: isCommon ? Entry.common : Int(score.clamped(to: -50...50))))
      if let reading { try sink.add(form: reading, of: word) }
    }
  }

  private static func senses(in definition: JSON, of word: String) -> [String] {
    if let text = definition.text ?? definition["text"]?.text {
      return text.includes("\n") ? Gloss.senses(in: text.lines, of: word) : [text]
    }
    guard let tree = definition["content"] else { return [] }
    let glossaries = nodes(in: tree) { name(of: $0) == "glossary" }
    guard glossaries.isEmpty else { return glossaries.map { Gloss.joining(items(in: $0)) } }
    let listed = items(in: tree)
    return listed.isEmpty ? Gloss.senses(in: text(of: tree).lines, of: word) : listed
  }

  /// Returns the text of each item of the outermost lists. An item with no text of its own gives its nested items.
  private static func items(in tree: JSON) -> [String] {
    nodes(in: tree) { $0["tag"]?.text == "li" }.flatMap { item -> [String] in
      let content = item["content"] ?? .null
      return text(of: content).collapsed.nonEmpty.map { [$0] } ?? items(in: content)
    }
  }

  /// Returns the outermost nodes that satisfy `isWanted`.
  private static func nodes(in tree: JSON, entersAsides: Bool = false, where isWanted: (JSON) -> Bool) -> [JSON] {
    if case .array(let children) = tree {
      return children.flatMap { nodes(in: $0, entersAsides: entersAsides, where: isWanted) }
    }
    if isWanted(tree) { return [tree] }
    guard let content = tree["content"], content.text == nil, entersAsides || !isAside(tree) else { return [] }
    return nodes(in: content, entersAsides: entersAsides, where: isWanted)
  }

  /// Returns a node's text, leaving out lists and asides.
  private static func text(of tree: JSON) -> String {
    if case .array(let children) = tree { return children.map(text).joined() }
    guard let tag = tree["tag"]?.text else { return tree.text ?? "" }
    guard !isAside(tree), !lists.contains(tag) else { return "" }
    return (tree["content"].map(text) ?? "") + (tag == "div" || tag == "br" ? "\n" : "")
  }

  private static func name(of node: JSON) -> String { node["data"]?["content"]?.text ?? "" }

  private static func isAside(_ node: JSON) -> Bool {
    asideTags.contains(node["tag"]?.text ?? "")
      || name(of: node).nonEmpty.map { asideNames.contains(where: $0.includes) } == true
  }
}
