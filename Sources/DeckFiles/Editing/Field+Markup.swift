import Anki
import Content
import Learning
import Markup
import UnicodeText

extension Field {
  package var isCloze: Bool { role == .question && Cloze.occurs(in: text) }

  /// This field, escaped so that no deck takes its plain text for a tag, a sound, a cloze or a formula. A table and
  /// Anki have no escape for some of these, so their marks are parted by an invisible word joiner.
  package var literal: Field {
    guard markup == .plain else { return self }
    let pieces = text.pieces("<")
    let untagged = pieces.dropFirst().reduce(pieces[0]) { text, rest in
      text + (rest.first.map { $0.isLetter || "/!".contains($0) } == true ? "<\u{2060}" : "<") + rest
    }
    let parted = ["&nbsp;", "[sound:", "[latex]", "[$", "{{", "\\(", "\\["].reduce(untagged) {
      $0.substituting($1, "\($1.prefix(1))\u{2060}\($1.dropFirst())")
    }
    // In plain text, `$` and backticks would be read as Markdown's formulas and code. In HTML they are not.
    guard ["$", "`"].contains(where: parted.includes) else { return Field(role, name: name, parted) }
    return Field(role, name: name, HTMLText.escaped(parted), markup: .html)
  }

  var side: CardSide {
    get throws {
      switch markup {
      case .plain: CardSide(text)
      case .html: try HTMLText.render(text, isFront: role == .question)
      case .markdown: try MarkdownText.render(text)
      }
    }
  }

  /// Returns the field's content in another markup. What plain text cannot hold stays HTML, which a table may also
  /// have. With `isTyped`, code and formulas in plain text are read as Markdown's.
  package func text(in other: Markup, isTyped: Bool = false) throws -> String {
    guard other != markup, role != .tags, role != .deck else { return text }
    guard markup != .plain else {
      return other == .html
        ? HTMLText.escaped(text) : Self.markdown(keepingClozesOf: isTyped ? StyledText(typed: text) : StyledText(text))
    }
    let side = try side
    if other == .markdown { return Self.markdown(keepingClozesOf: side.text) }
    let isPlain = side.text == StyledText(side.text.text)
    return other == .plain && isPlain ? side.text.text : HTMLText.html(side.text)
  }

  private static func markdown(keepingClozesOf text: StyledText) -> String {
    let escaped = MarkdownText.written(text)
    return Cloze.occurs(in: text.text) ? escaped.substituting("\\{\\{c", "{{c").substituting("\\:\\:", "::") : escaped
  }
}

extension StyledText {
  /// Makes styled text of typed text: its code and formulas are rendered as Markdown, and the rest stays literal.
  init(typed text: String) {
    self.init()
    for span in MarkdownSpans.split(text) {
      let isLiteral = span.kind == .prose || span.kind == .escape
      append(isLiteral ? StyledText(span.text) : (try? MarkdownText.render(span.text).text) ?? StyledText(span.text))
    }
  }
}

extension [Field] {
  func place(of field: Field) -> Int? {
    firstIndex { $0.isSameAs(field) && $0.name == field.name } ?? firstIndex(where: field.isSameAs)
  }

  /// Returns these fields with the texts of the matching `values`. A value that matches no field by role is matched by
  /// name alone.
  func overridden(by values: [Field]) -> [Field] {
    values.reduce(into: self) { fields, value in
      if let place = fields.place(of: value) ?? fields.firstIndex(where: { $0.name == value.name }) {
        fields[place].text = value.text
      }
    }
  }

  /// The cards of a note that has no template.
  func challenges() throws -> [Challenge] {
    var back = try first { $0.role == .answer }?.side ?? CardSide()
    for (place, extra) in enumerated() where extra.role == .extra {
      back.add(extra: try extra.side, name: extra.name, place: place)
    }
    guard let question = first(where: { $0.role == .question }) else { return [] }
    guard !question.isCloze else {
      let texts = try [question, first { $0.role == .answer } ?? Field(.answer)].map { try $0.text(in: .html) }
      return try NoteRenderer.cloze.challenges(
        of: AnkiNote(guid: "", type: NoteType.cloze.name, tags: [], fields: texts))
    }
    let choices = filter { $0.role == .choice }.map { Choice($0.text) }
    if let bank = try? BankQuestion(stem: question.text, choices: choices, key: self[.answer]).answered(by: .letter),
      !choices.isEmpty
    {
      return [try bank.challenge { try Field(.answer, $0, markup: question.markup).side }]
    }
    var front = try question.side
    front.hint = try first { $0.role == .hint }?.side.text.plain.nonEmpty
    return [
      Challenge(
        front: front, pronunciation: try first { $0.role == .pronunciation }?.side.text.plain.nonEmpty, back: back)
    ]
  }
}

extension NoteRenderer {
  func challenges(of note: AnkiNote) throws -> [Challenge] {
    var clozes: [String: Cloze] = [:]
    return try cards(of: note).map { try challenge(note, $0, clozes: &clozes) }
  }
}
