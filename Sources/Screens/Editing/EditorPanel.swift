import Canvas
import Content
import Learning
import Platform
import UnicodeText

/// Adds notes or changes one, with the card shown as it is typed. After adding it stays open, for the next.
final class EditorPanel: Screen {
  /// Where a card goes when no one deck is open.
  static let defaultDeck: String = "My cards"
  private static let leastWidthSideBySide: Int = 110

  private let context: Context
  private var deck: String
  private var draft: Draft
  private var form: NoteForm
  private var preview: (fields: [Field], card: StillCard?, count: Int)?
  private var message: (text: String, isTrouble: Bool)?
  private var duplicate: FlashCard?
  private let offers: WordOffers
  /// Set when another screen began the note. The editor then closes after adding it, and calls this.
  private var didAdd: ((Step) -> Void)?

  init(
    _ context: Context, addingTo deck: String?, filledWith note: (sense: Sense, example: String)? = nil,
    didAdd: ((Step) -> Void)? = nil
  ) throws {
    (self.context, self.didAdd, offers) = (context, didAdd, WordOffers(context))
    let blank = deck.flatMap { try? context.library.editor.draft(for: $0, type: nil) }
    self.deck = blank == nil ? Self.defaultDeck : deck ?? ""
    draft = try blank ?? context.library.editor.draft(for: Self.defaultDeck, type: nil)
    form = NoteForm(draft.fields, choosesDeck: true)
    guard let note else { return }
    fill(with: note.sense, example: note.example)
    form.cycle(by: 1)
  }

  init(_ context: Context, changing card: FlashCard, at role: ParsedDeck.Role = .question) throws {
    (self.context, offers) = (context, WordOffers(context))
    deck = card.deck
    draft = try context.library.editor.draft(of: card)
    form = NoteForm(draft.fields, choosesDeck: false)
    form.place = .field(form.entries.firstIndex { $0.original.role == role } ?? 0)
  }

  var field: LineEditor? { form.focused?.editor }

  var deadline: Double? { offers.deadline }

  var keymap: [Binding] {
    var keymap = [
      enterBinding,
      Binding(.saveNote, verb.lowercased(), rank: 0, run: save),
      Binding(.nextField, "next field", rank: nil) { [self] in form.cycle(by: 1) },
      Binding(.previousField, "previous field", rank: nil) { [self] in form.cycle(by: -1) },
    ]
    if let duplicate {
      keymap.append(
        Binding(.editDuplicate, "edit that card", rank: 0) { [context] in context.openEditor(on: duplicate) })
    }
    if let next = offers.next {
      keymap.append(Binding(.fill, offers.hasFilled ? "next sense" : "fill", rank: 0) { [self] in fill(with: next) })
    }
    if let side = form.side {
      keymap.append(Binding(.attach, "picture", rank: 1) { [self] in offerPicture(for: side) })
    }
    if let entry = form.focused, entry.original.role != .tags {
      keymap.append(Binding(.newLine, "new line", rank: 2) { entry.editor.insert(entry.lineBreak) })
      if entry.original.role == .question { keymap.append(Binding(.cloze, "cloze", rank: 1, run: entry.makeCloze)) }
    }
    if let card = draft.card {
      keymap.append(Binding(.useEditor, "$EDITOR", rank: 1) { [self] in leave { [context] in context.edit(card) } })
    } else {
      keymap.append(Binding(.pickDeck, "deck", rank: 3, run: pickDeck))
      if !draft.noteTypes.isEmpty { keymap.append(Binding(.pickType, "note type", rank: 1, run: pickType)) }
    }
    return keymap + [Binding(.cancel, "close", rank: 0) { [self] in leave {} }]
  }

  func prepare() {
    let fields = form.fields
    // A card that has its answer needs no dictionary.
    offers.follow(
      draft.card == nil || offers.hasFilled || fields[.answer].isEmpty ? form.question?.editor.text.trimmed ?? "" : "",
      in: deck)
    guard preview?.fields != fields else { return }
    if form.isChanged { (message, duplicate) = (nil, nil) }
    let challenges =
      fields.allSatisfy(\.isEmpty) || (draft.noteType == nil && form.question?.field.isEmpty != false)
      ? [] : (try? draft.preview(fields)) ?? []
    let shown = challenges.first { $0.question == draft.card?.challenge.question } ?? challenges.first
    preview = (fields, shown.map(still), challenges.count)
  }

  func move(by step: Int) -> Bool { form.move(by: step) }

  func paste(_ text: String) -> Bool {
    if context.library.pictures.isPicture(text), let path = try? context.library.pictures.picture(at: text) {
      form.side?.pictures.append(path)
      return true
    }
    guard draft.card == nil, case let notes = context.library.editor.notes(pasted: text), !notes.isEmpty else {
      return false
    }
    let items = [
      Binding(.yes, "add \(counted(notes.count, "card"))", rank: 0) { [self] in add(notes, clearsForm: false) },
      Binding(.practise, "paste it as text", rank: 0) { [self] in field?.insert(text) },
    ]
    let first = "\(notes[0][.question].prefix(30)) → \(notes[0][.answer].prefix(30))"
    context.navigation.open(
      MenuPanel(
        context, title: "That is a table", message: "Add its rows to \(deck)? The first is:\n\(first)", items: items))
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let title = draft.card == nil ? "Add to \(deck)" : "Edit a card of \(deck)"
    let isWide = area.width >= Self.leastWidthSideBySide
    let inner = scene.box(title: title, in: area.centered(width: isWide ? 140 : 78, height: isWide ? 24 : 28))
    var left = isWide ? inner.column(0, width: inner.width * 11 / 20) : inner
    if draft.card == nil {
      let style = form.place == .deck ? scene.theme.accent.adding(.bold) : scene.theme.muted
      let width = draft.noteTypes.isEmpty ? left.width : left.width / 2
      let (own, other) = (left.row(0).column(0, width: width), left.row(0).column(width, width: left.width - width))
      scene.text("deck", "Deck: \(deck) ▾", in: own, .left, style)
      scene.onTap(own, run: pickDeck)
      if !draft.noteTypes.isEmpty {
        scene.text("type", "Type: \(draft.noteType ?? "plain card") ▾", in: other, .right, scene.theme.muted)
        scene.onTap(other, run: pickType)
      }
      left = left.dropping(rows: area.isRoomy ? 2 : 1)
    }
    let lines = scene.wrap(StyledText(message?.text ?? siblingNote), width: left.width - 11).prefix(
      area.isRoomy ? 3 : 2)
    let gap = area.isRoomy ? 1 : 0
    let height = min(form.height(width: left.width), left.height - gap - lines.count)
    form.layOut(in: left.row(0, height: height), scene: &scene)
    let foot = left.row(height + gap, height: lines.count)
    let isOnButton = form.place == .button && scene.isFocused
    scene.button("save", verb, in: foot.row(0).column(foot.width - 10, width: 10), isSelected: isOnButton, run: save)
    let style = message?.isTrouble == true ? scene.theme.bad : scene.theme.good
    scene.lines("message", Array(lines), in: foot.column(0, width: foot.width - 11), .left, style)
    let room = left.maxY - foot.maxY - gap
    let offered = left.row(
      foot.maxY + gap - left.y,
      height: min(offers.rowCount, room, isWide || form.fields[.answer].isEmpty ? room : max(4, room - 8)))
    offers.layOut(in: offered, scene: &scene, choose: fill)
    let rest =
      isWide
      ? inner.column(left.width + 2, width: inner.width - left.width - 2)
      : inner.dropping(rows: max(foot.maxY + 1, offered.maxY) - inner.y)
    preview?.card?.layOut(fitting: rest, scene: &scene)
  }

  private var verb: String { draft.card == nil ? "Add" : "Save" }
  private var siblingNote: String { preview.flatMap { $0.count > 1 ? "This gives \($0.count) cards." : nil } ?? "" }

  /// In a field, Enter only ever goes on.
  private var enterBinding: Binding {
    switch form.place {
    case .deck: Binding(.accept, "choose deck", rank: 0, run: pickDeck)
    case .field: Binding(.accept, "next", rank: 0) { [self] in form.cycle(by: 1) }
    case .button: Binding(.accept, verb.lowercased(), rank: 0, run: save)
    }
  }

  /// Asks for a picture to attach. If the side has one already, opens a menu that can also mask or remove it.
  private func offerPicture(for side: FieldEntry) {
    let attach = Binding(nil, "attach another", rank: nil) { [context] in
      context.askForPicture(title: "A picture for the \(side.original.role.rawValue)", verb: "attach") {
        side.pictures.append($0)
      }
    }
    guard let path = side.pictures.last else { return attach.run() }
    let mask = Binding(.occlude, "mask its labels", rank: nil) { [self] in
      let screen = context.attempt {
        try MaskScreen(context, picture: path, deck: deck, heading: form.fields[.question]) { [self] _ in
          side.pictures.removeLast()
          form.question?.editor.replace(with: "")
        }
      }
      context.navigation.open(screen)
    }
    let detach = Binding(.remove, "take it off", rank: nil) { side.pictures.removeLast() }
    context.navigation.open(
      MenuPanel(context, title: Path.name(of: path), items: (draft.card == nil ? [mask] : []) + [detach, attach]))
  }

  private func fill(with offer: Int) { fill(with: offers.take(offer), example: "") }

  private func fill(with sense: Sense, example: String) {
    let isFixed = draft.noteType != nil || draft.card?.origin.format == .stored
    form.fill(with: sense.filling(draft.fields, example: example, isFixed: isFixed).fields)
  }

  /// Returns the preview of a challenge. Pictures that the edited card already has keep their locations.
  private func still(_ challenge: Challenge) -> StillCard {
    var card = draft.card ?? FlashCard(id: CardID("preview"), challenge: challenge, deck: deck)
    let known = card.challenge.media
    card.challenge = challenge
    card.challenge.mapMedia { media in known.first { $0.name == media.name } ?? media }
    for field in form.fields where !field.pictures.isEmpty {
      let attached = StyledText(field.pictures.map { Media(name: $0) })
      if field.role == .question {
        card.challenge.question.append(attached)
      } else {
        card.challenge.answer.append(attached)
      }
    }
    return StillCard(card, isRevealed: true, context: context)
  }

  var unsaved: String? { form.isChanged ? "What you typed has not been saved." : nil }

  private func leave(then next: @escaping Command) {
    let close: Command = { [context] in
      context.navigation.closePanel()
      next()
    }
    if let unsaved {
      context.confirm("discard it", unsaved, then: close)
    } else {
      close()
    }
  }

  private func pickDeck() {
    context.pickDeck { [self] name in
      draft = try context.library.editor.draft(for: name, type: nil)
      deck = name
      restartForm(keeping: form.fields)
    }
  }

  private func pickType() {
    let picker = PromptPanel.choosing(
      among: draft.noteTypes, context, title: "Which note type?", advice: "Pick one of Anki's.", verb: "choose",
      refusal: "No note type is called that."
    ) { [self] name in
      draft = try context.library.editor.draft(for: deck, type: name)
      restartForm(keeping: form.fields)
    }
    context.navigation.open(picker)
  }

  private func restartForm(keeping typed: [Field]) {
    form = NoteForm(draft.fields, choosesDeck: true)
    form.fill(with: typed.filter { !$0.isEmpty })
  }

  private func save() {
    guard draft.card != nil else { return add([form.fields], clearsForm: true) }
    guard form.isChanged else { return context.navigation.closePanel() }
    if attempt({ try $0.editor.save(form.fields, over: draft, at: context.now) }) != nil {
      context.navigation.closePanel()
    }
  }

  private func add(_ notes: [[Field]], clearsForm: Bool) {
    guard
      let step = attempt({
        try $0.editor.add(notes, to: deck, type: clearsForm ? draft.noteType : nil, at: context.now)
      })
    else { return }
    if let didAdd {
      context.navigation.closePanel()
      return didAdd(step)
    }
    let report = context.notice.take() ?? ""
    draft = (try? context.library.editor.draft(for: deck, type: draft.noteType)) ?? draft
    if clearsForm { restartForm(keeping: []) }
    prepare()
    message = (report, false)
  }

  private func attempt(_ operation: (Services) throws -> Step) -> Step? {
    do {
      return try context.takeStep(operation)
    } catch let twin as DuplicateCard {
      duplicate = twin.existing
      message = ("\(deck) has this card already.", true)
    } catch {
      message = ((error as? Failure)?.message ?? "\(error)", true)
    }
    return nil
  }
}

extension Context {
  func openEditor(on card: FlashCard, at role: ParsedDeck.Role = .question) {
    navigation.open(attempt { try EditorPanel(self, changing: card, at: role) })
  }

  /// Returns the binding that opens the editor for a new card in `deck`, or with nil in the open deck.
  func addCardBinding(to deck: String?, rank: Int?) -> Binding {
    Binding(.addCard, "add card", help: "Add a card", rank: rank) { [self] in
      navigation.open(attempt { try EditorPanel(self, addingTo: deck ?? store.openDeck.names.first) })
    }
  }

  func editBindings(for card: FlashCard, rank: Int?) -> [Binding] {
    let masks = Binding(.occlude, "masks", help: "Change the picture's masks", rank: nil) { [self] in
      navigation.open(attempt { try MaskScreen(self, changing: card) })
    }
    return (card.challenge.isOcclusion ? [masks] : []) + [
      Binding(.editHere, "edit", help: "Edit the card", rank: rank) { [self] in openEditor(on: card) },
      Binding(.edit, "$EDITOR", help: "Edit the card's file in your editor", rank: nil) { [self] in edit(card) },
    ]
  }
}
