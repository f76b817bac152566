import Platform
import UnicodeText

/// A query with the text that it came from.
package struct Search: Hashable, Sendable {
  package let text: String
  package let query: Query
  /// What a heading calls the search.
  package private(set) var title: String
  /// The tags that the search was made from, if any.
  package private(set) var tags: [String] = []

  package init(_ text: String) throws(QueryError) {
    self.text = text.trimmed
    query = try QueryParser.parse(text)
    title = "“\(self.text)”"
  }

  /// Returns a search for the cards that have any of the comma-separated `tags`, contain `phrase`, and match every
  /// query. Returns nil if nothing is asked for.
  package static func combining(tags: String? = nil, phrase: String? = nil, queries: [String] = []) throws(QueryError)
    -> Search?
  {
    let (names, phrase) = (tags?.pieces(",").compactMap(\.trimmed.nonEmpty) ?? [], phrase?.collapsed.nonEmpty)
    var (texts, titles) = (queries.compactMap(\.trimmed.nonEmpty), [String]())
    for text in texts { titles.append(try Search(text).title) }
    if let phrase {
      texts.insert("\"\(escaping(["\\", "\"", "*", "_", ":"], in: phrase))\"", at: 0)
      titles.insert("“\(phrase)”", at: 0)
    }
    if let tags {
      // A comma may also be part of one tag, and a `#` may only say that a tag follows.
      let spellings = (names + [tags]).flatMap { [$0, $0.after("#")?.nonEmpty ?? $0] }.uniqued()
      texts.insert(spellings.map(terms(forTopic:)).joined(separator: " or "), at: 0)
      titles.insert(tags.begins("#") ? tags : "#" + tags, at: 0)
    }
    guard !texts.isEmpty else { return nil }
    var search = try Search(texts.count == 1 ? texts[0] : texts.map { "(\($0))" }.joined(separator: " "))
    (search.title, search.tags) = (titles.joined(separator: " "), names)
    return search
  }

  /// Returns the search text with a tag added to its alternatives, or taken out of them. The rest of the text is kept.
  package static func text(_ text: String, togglingTag name: String) -> String {
    let term = term(forTag: name)
    // This function writes the tags at the end of the text, so it looks for them there.
    let (head, group) =
      text.ends(")") ? text.cut(at: " (tag:").map { ($0, "tag:" + $1.dropLast()) } ?? (text, "") : ("", text)
    var tags = group.pieces(" or ").filter { !$0.isEmpty }
    var rest = head
    if !tags.allSatisfy({ $0.begins("tag:") && !$0.includes(" ") }) {
      let words = text.words
      tags = words.last?.begins("tag:") == true ? [words[words.count - 1]] : []
      rest = words.dropLast(tags.count).joined(separator: " ")
    }
    tags = tags.contains(term) ? tags.filter { $0 != term } : tags + [term]
    let either = tags.joined(separator: " or ")
    return (rest + " " + (tags.count > 1 && !rest.isEmpty ? "(\(either))" : either)).trimmed
  }

  /// The term that finds a tag, whatever is in its name.
  package static func term(forTag name: String) -> String {
    // In `week_2` the underscore may stand for a space, so it is left as a wildcard.
    let stroke = name.pieces("_").last.flatMap { Int($0) } == nil ? ["_"] : []
    let escaped = escaping(["\\", "\"", "*", "(", ")"] + stroke, in: name)
    // `tag:none` and `tag:re:` mean something else, and only in lower case.
    let plain = name == "none" || name.begins("re:") ? escaped.withCapital : escaped
    return plain.includes(" ") ? "\"tag:\(plain)\"" : "tag:" + plain
  }

  /// Returns the terms that find a topic. A cell such as "Cell biology" is read as two tags, so they match that too. A
  /// number, as in "Week 2", stays with its word.
  private static func terms(forTopic topic: String) -> String {
    let (words, whole) = (topic.words, term(forTag: topic.words.joined(separator: "_")))
    guard words.count > (words.last.flatMap { Int($0) } == nil ? 1 : 2) else { return whole }
    return "\(whole) or (\(words.map(term(forTag:)).joined(separator: " ")))"
  }

  private static func escaping(_ marks: [String], in text: String) -> String {
    marks.reduce(text) { $0.substituting($1, "\\" + $1) }
  }
}
