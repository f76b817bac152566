import Content
import Learning
import Markup
import UnicodeText

/// Fills in the two sides of one card, and decides what becomes of the fields that they keep out of sight.
struct CardSides {
  /// A card's two templates, with the styles of each page that they can make.
  struct Templates: Sendable {
    let question: Template
    let answer: Template
    fileprivate let sheets: (front: StyleSheet, back: StyleSheet, both: StyleSheet)
    /// The fields' roles on the back. Nil if all that the back shows is the answer.
    fileprivate let roles: FieldRoles?

    init(_ question: Template, _ answer: Template, of type: NoteType, under sheet: StyleSheet) {
      roles = answer.isLoneField || NoteType.isOwn(type.name) ? nil : FieldRoles(of: type)
      func with(_ own: Template...) -> StyleSheet { own.reduce(into: sheet) { $0.append($1.styles) } }
      (self.question, self.answer, sheets) = (question, answer, (with(question), with(answer), with(question, answer)))
    }
  }

  private static let hintWords: [String] = ["hint", "clue", "hinweis", "pista", "indice", "ヒント", "提示"]

  var page: HTMLText
  private(set) var context: Template.Context
  private let templates: Templates
  private var question: Template { templates.question }
  private var answer: Template { templates.answer }
  private let fieldNames: [String]
  /// The fields that have been in sight on either side.
  private var shown: Set<Int> = []

  init(_ templates: Templates, fieldNames: [String], page: HTMLText, context: Template.Context) {
    self.templates = templates
    self.fieldNames = fieldNames
    self.page = page
    self.context = context
  }

  mutating func challenge(over occlusion: Occlusion?) throws -> Challenge {
    page.sheet = templates.sheets.front
    let frontHTML = try question.html(&context)
    var front = try render(frontHTML, isFront: true)
    let frontFields = exchange(&context.filled, with: [])
    if let occlusion { front.text.append(StyledText([occlusion.front])) }
    if front.isEmpty { front = try scriptedFront(among: unseen(frontFields)) }

    let (hiddenInFront, shownInFront) = (unseen(frontFields), shown)
    context.isAnswer = true
    if let roles = templates.roles {
      let asked = context.marksFields ? Set(shown.map { fieldNames[$0] }) : question.fieldNames
      context.roles = { roles.role(of: $0, isOnFront: asked.contains($0)) }
    }
    var back = try self.back(
      frontHTML: frontHTML, front: front, hiddenInFront: hiddenInFront, isOcclusion: occlusion != nil)
    if let occlusion {
      back.text = StyledText(joining: [StyledText(occlusion.label), StyledText([occlusion.back]), back.text], with: "")
    }
    if front.hint == nil { front.hint = try hint(among: hiddenInFront) }
    if occlusion == nil, question.hasScript || answer.hasScript {
      let unshown = fieldNames.indices.filter {
        question.hasScript && !shown.contains($0) && question.fieldNames.contains(fieldNames[$0])
      }
      let signs = ScriptSigns(
        front: front, back: back,
        hiddenInFront: unshown.map { (fieldNames[$0], context.field(fieldNames[$0])?.html ?? "") },
        hidden: unseen(frontFields + context.filled), isAnswerShown: shown != shownInFront || context.expected != nil)
      if let reason = signs.reason {
        throw CardFault("only its script can ask it, since \(reason); study it in Anki")
      }
    }
    try addHiddenFields(to: &back, besides: front.hint)

    // Anki lets a card have only a front, and its history counts like any other.
    if back.text.isEmpty { back.text = StyledText("—") }
    var challenge = Challenge(front: front, back: back)
    if occlusion == nil, let expected = try expected(in: back) { challenge.details.expected = expected }
    if context.isTyped, challenge.details.expected != nil { challenge.details.isTyped = true }
    return challenge
  }

  private mutating func render(_ html: String, isFront: Bool = false) throws -> CardSide {
    let side = try page.render(html, isFront: isFront)
    shown.formUnion(page.shownFields)
    return side
  }

  /// Renders a field by itself, so that its template cannot hide it.
  private func render(_ field: Template.Filled) throws -> CardSide {
    var alone = HTMLText()
    alone.latex = page.latex
    return try alone.render(field.html)
  }

  private func unseen(_ fields: [Template.Filled]) -> [Template.Filled] {
    var seen = shown
    return fields.filter { seen.insert($0.place).inserted }
  }

  /// Returns the front of a card whose one field is hidden until a script shows it. Throws for any other blank front.
  private mutating func scriptedFront(among hidden: [Template.Filled]) throws -> CardSide {
    var side = try hidden.count == 1 && question.hasScript ? render(hidden[0]) : CardSide()
    guard !side.isEmpty else { throw CardFault("its front is blank, or needs a browser; study it in Anki") }
    shown.insert(hidden[0].place)
    side.shortcomings.append(.needsBrowser)
    return side
  }

  private mutating func back(frontHTML: String, front: CardSide, hiddenInFront: [Template.Filled], isOcclusion: Bool)
    throws -> CardSide
  {
    page.sheet = templates.sheets.back
    var html = try answer.html(&context)
    var back = try render(html)
    var repeatsFront = !answer.repeatsFront
    // The back's styles may uncover what its copy of the front holds.
    if answer.repeatsFront, answer.mayHide || page.sheet.hidesAnything, case let hidden = unseen(hiddenInFront),
      !hidden.isEmpty
    {
      let whole = try answer.html(&context, around: frontHTML)
      page.sheet = templates.sheets.both
      let withFront = try page.render(whole)
      if hidden.contains(where: { page.shownFields.contains($0.place) }) {
        shown.formUnion(page.shownFields)
        (html, back, repeatsFront) = (whole, withFront, true)
      }
    }
    let showsNothingNew =
      back.text.wording == front.text.wording && back.text.withEmphasisOnly == front.text.withEmphasisOnly
      && back.media.allSatisfy(front.media.contains)
    if isOcclusion, showsNothingNew {
      back.text = StyledText(back.media)
    } else if !isOcclusion, back.isEmpty || (showsNothingNew && back.speech == nil),
      HTMLText.hasTags(html) || answer.hasScript
    {
      // A back that shows nothing leaves it to a script or a style to uncover what was hidden.
      page.showsHidden = true
      defer { page.showsHidden = false }
      back = try render(answer.repeatsFront && !repeatsFront && back.isEmpty ? frontHTML + html : html)
      repeatsFront = true
    }
    if repeatsFront { back.dropRepeated(front) }
    return back
  }

  private func isHint(_ field: Template.Filled) -> Bool {
    Self.hintWords.contains(where: fieldNames[field.place].lowercased().includes)
  }

  /// Returns the text of a hidden field of the front that is named as a hint, or that a click would show and the back
  /// does not.
  private func hint(among hidden: [Template.Filled]) throws -> String? {
    let waiting = hidden.filter { !$0.isInScript && !$0.isCloze }
    let field = waiting.first(where: isHint) ?? (question.hasControls ? unseen(waiting).first : nil)
    return try field.flatMap { try render($0).text.plain.nonEmpty }
  }

  private mutating func addHiddenFields(to back: inout CardSide, besides hint: String?) throws {
    for field in unseen(context.filled) {
      let side = try render(field)
      let isAnswer = back.isEmpty || (field.isCloze && side.text.has(.cloze) && !back.text.has(.cloze))
      if isAnswer, !side.isEmpty {
        var text = side.text.removingMedia(where: back.media.contains).adding(.answer)
        text.append("\n", style: text.hasWords && back.text.hasWords ? [] : StyledText.anchorStyle)
        text.append(back.text)
        back.text = text.trimmed
        back.shortcomings += side.shortcomings + [.needsBrowser]
      } else if !field.isCloze, side.text.plain != hint {
        back.add(extra: side, name: fieldNames[field.place], place: field.place, isFolded: true)
      }
    }
  }

  /// Returns the answer to type. A cloze in a formula or a table is taken from the rendered back, since its source
  /// means nothing by itself.
  private func expected(in back: CardSide) throws -> String? {
    guard let expected = context.expected else { return nil }
    if back.text.inlays.contains(where: { $0.isFormula || $0.kind == .table }), let asked = back.text.askedText,
      !back.text.has(.furigana)
    {
      return asked.trimmed
    }
    return try HTMLText.render(expected).text.text(without: [.ornament, .furigana]).nonEmpty
  }
}

extension StyledText {
  /// The words without the colours and the roles that a back gives them.
  fileprivate var withEmphasisOnly: StyledText {
    let kept: TextStyle = [.bold, .italic, .underline, .struck, .code, .cloze, .furigana, .ornament]
    return StyledText(spans: withoutAnchors.spans.map { ($0.text, TextStyle(flags: $0.style.flags & kept.flags)) })
  }
}
