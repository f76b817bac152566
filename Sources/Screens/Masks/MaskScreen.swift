import Canvas
import Content
import Keymap
import Learning
import PaintJobs
import Platform
import UnicodeText

/// Draws masks on a picture, to make a card of each, or changes those of a note.
final class MaskScreen: Screen {
  private let context: Context
  private var draft: MaskDraft
  private let editing: MaskEditing
  private var deck: String
  private var heading: String
  private var board: MaskBoard?
  /// The last picture in pixels, which is made again only when a mask changes.
  private var painted: (sheet: MaskSheet, chosen: Int?, bitmap: Bitmap)?
  private var reader: (labels: any LabelReading, isRunning: Bool)?
  private var remark: String?
  private let didSave: (String) -> Void

  let fillsWindow: Bool = true

  /// `didSave` is called with the name of the deck that the cards went to.
  init(_ context: Context, picture: String, deck: String?, heading: String = "", didSave: @escaping (String) -> Void)
    throws
  {
    (self.context, self.heading, self.didSave) = (context, heading, didSave)
    draft = MaskDraft(path: try context.library.pictures.picture(at: picture), sheet: MaskSheet())
    self.deck = context.library.pictures.deck(forMasksIn: deck)
    editing = MaskEditing(draft.sheet, chosen: nil)
    if let absence = context.paintQueue.absence { throw Failure(absence.nonEmpty ?? "Masks need kuchi's painter.") }
    findLabels()
  }

  init(_ context: Context, changing card: FlashCard) throws {
    (self.context, deck, heading, didSave) = (context, card.deck, "", { _ in })
    draft = try context.library.pictures.masks(of: card)
    editing = MaskEditing(draft.sheet, chosen: draft.sheet.covers.firstIndex { $0.number == card.id.guid.ordinal + 1 })
    if let absence = context.paintQueue.absence { throw Failure(absence.nonEmpty ?? "Masks need kuchi's painter.") }
  }

  var deadline: Double? { reader?.isRunning == true ? context.time + IndexingPanel.interval : nil }

  var unsaved: String? {
    let (sheet, saved) = (editing.sheet, draft.sheet)
    return sheet.covers == saved.covers && sheet.hidesOthers == saved.hidesOthers
      ? nil : "The masks have not been saved."
  }

  var keymap: [Binding] {
    let arrows = [(Action.previousValue, -1), (.nextValue, 1)].map { action, step in
      var binding = Binding(action, step < 0 ? "left" : "right", rank: nil) { [self] in _ = nudge(x: step, y: 0) }
      binding.isListed = false
      return binding
    }
    let zoom = Binding(
      .zoom, editing.isMagnified ? "whole picture" : "magnify", help: "Magnify the picture, or see all of it", rank: 2
    ) { [editing] in editing.isMagnified.toggle() }
    guard editing.mode == .choosing else {
      return arrows + [
        Binding(.accept, editing.mode == .moving ? "now size it" : "done", rank: 0, run: editing.finish),
        Binding(.cancel, "cancel", rank: 0, run: editing.undo), zoom,
      ]
    }
    let count = editing.sheet.numbers.count
    let save = Binding(
      .accept, draft.note != nil ? "save" : "make \(counted(count, "card"))", help: "Keep the masks", rank: 0, run: save
    )
    return arrows + (count > 0 ? [save] : []) + [
      Binding(.newMask, "new mask", help: "Add a mask", gesture: "drag on the picture", rank: 1, run: editing.add)
    ] + chosenBindings + noteBindings + [
      zoom,
      Binding(.undo, "undo", help: "Take back the last change", rank: editing.canUndo ? 3 : nil, run: editing.undo),
      Binding(.cancel, "close", help: "Leave without saving", rank: 4, run: leave),
    ]
  }

  private var chosenBindings: [Binding] {
    guard let place = editing.chosen else { return [] }
    let others = [
      Binding(.moveMask, "move", help: "Move and size it with the arrows", gesture: "drag it", rank: 3) { [editing] in
        editing.begin(.moving)
      },
      Binding(.sizeMask, "resize", help: "Size it with the arrows", gesture: "drag its lower right corner", rank: nil) {
        [editing] in editing.begin(.sizing)
      },
      Binding(.group, "group", help: "Make one card of it and another", rank: 2) { [editing] in
        editing.begin(.grouping(place))
      },
      Binding(.label, "label", help: "Type what it hides", rank: nil) { [self] in
        ask("What does it hide?", advice: "It is shown with the answer.", text: editing.cover?.label ?? "") {
          [editing] text in
          editing.change { $0.covers[place].label = text }
        }
      },
    ]
    let ungroup = Binding(.ungroup, "ungroup", help: "Make it a card of its own", rank: 2) { [editing] in
      editing.change { $0.ungroup(place) }
    }
    return [Binding(.remove, "delete", help: "Delete the mask", rank: 1, run: editing.remove)] + others
      + (editing.sheet.isGrouped(place) ? [ungroup] : [])
  }

  private var noteBindings: [Binding] {
    let hides = editing.sheet.hidesOthers
    let always = [
      Binding(
        .otherMasks, hides ? "show the others" : "hide the others", help: "Whether a card covers the other labels too",
        rank: nil
      ) { [editing] in
        editing.change { $0.hidesOthers.toggle() }
      },
      Binding(.findLabels, "find labels", help: "Mask the words that have no mask", rank: nil, run: findLabels),
    ]
    guard draft.note == nil else { return always }
    return always + [
      Binding(.anotherDeck, "deck", help: "Choose where the cards go", rank: nil, run: pickDeck),
      Binding(.heading, "heading", help: "Type a line to stand over the picture", rank: nil) { [self] in
        ask("Heading", advice: "It stands over the picture, on every card.", text: heading) { [self] in heading = $0 }
      },
    ]
  }

  func tick() {
    guard reader?.isRunning == true, editing.mode == .choosing, let labels = reader?.labels.labels() else { return }
    reader = nil
    let count = editing.propose(labels)
    remark =
      count > 0 ? nil : "No \(editing.sheet.covers.isEmpty ? "" : "more ")labels were found. Drag to draw a mask."
  }

  func move(by step: Int) -> Bool { nudge(x: 0, y: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    let (theme, top) = (scene.theme, area.row(-1).inset(columns: 1))
    let destination = (draft.note == nil ? "Cards go to \(deck) ▾" : deck).keepingEnd(width: top.width / 2)
    let place = top.column(top.width - destination.cellWidth, width: destination.cellWidth)
    scene.text(
      "title", heading.nonEmpty ?? Path.name(of: draft.path), in: top.column(0, width: top.width - place.width - 2),
      .left, theme.accent.adding(.bold))
    scene.text("deck", destination, in: place, .right, theme.muted)
    if draft.note == nil { scene.onTap(place, run: pickDeck) }
    scene.text("status", status, in: area.lastRow.inset(columns: 1), .center, theme.text)
    layOutPicture(in: area.row(0, height: area.height - 1), scene: &scene)
  }

  private var status: String {
    switch editing.mode {
    case .moving: return "The arrows move the mask."
    case .sizing: return "The arrows move its lower right corner."
    case .grouping: return "Click the mask to join it with, or choose it with the arrows."
    case .choosing:
      if reader != nil { return "Looking for labels…" }
      guard let cover = editing.cover, let place = editing.chosen else {
        return remark ?? "Drag over a label to hide it."
      }
      return "Mask \(place + 1) of \(editing.sheet.covers.count), on card \(cover.number)"
        + (cover.label.isEmpty ? "" : ": \(cover.label)")
    }
  }

  private func layOutPicture(in frame: Rect, scene: inout Scene) {
    let cell = scene.pixels?.cell ?? CellSize(width: 1, height: 2)
    let size = cell.pixels(of: frame)
    context.paintQueue.explain(.picture(path: draft.path))
    let scale = editing.isMagnified ? Self.magnification(of: size) : 1
    let whole = Rect(width: Int(Double(size.width) * scale), height: Int(Double(size.height) * scale))
    let job = PaintJob.picture(Picture(path: draft.path), size: whole)
    guard !context.awaitsGraphics, context.paintQueue.canPaint(.picture(path: draft.path)),
      let bitmap = context.paintQueue.painting(of: job)?.bitmap
    else { return }
    let center = editing.center
    if board?.shows(bitmap, round: center, in: frame) != true {
      (board, painted) = (MaskBoard(bitmap, round: center, in: frame, cell: cell), nil)
    }
    guard let board else { return }
    let (sheet, chosen) = (editing.sheet, editing.chosen)
    scene.target(frame) { [editing] in editing.gesture(on: board) }
    guard scene.pixels != nil else {
      let state: [AnyHashable] = [chosen, center?.x, center?.y, ObjectIdentifier(bitmap)]
      return scene.add("masks", in: frame, model: sheet, state: state) {
        [theme = scene.theme] in
        board.draw(with: sheet, chosen: chosen, theme: theme, on: &$0)
      }
    }
    if painted?.sheet != sheet || painted?.chosen != chosen {
      painted = (sheet, chosen, board.painted(with: sheet, chosen: chosen))
    }
    let (x, y) = (Double(size.x) + Double(size.width) / 2, Double(size.y) + Double(size.height) / 2)
    scene.show([ImageLayer.Image(Pose(painted?.bitmap ?? bitmap), centerX: x, centerY: y)], in: frame)
  }

  /// Returns the magnified view's scale, which is lower in a window so large that the bitmap would be huge.
  private static func magnification(of size: Rect) -> Double {
    (3000 / Double(max(size.width, size.height))).clamped(to: 1.5...3)
  }

  /// Passes an arrow to the editing, with a step of one column or half a row.
  private func nudge(x: Int, y: Int) -> Bool {
    editing.nudge(x: x, y: y, step: board.map { ($0.step.x, $0.step.y / 2) } ?? (0.01, 0.01))
  }

  private func findLabels() {
    guard let labels = context.attempt({ try context.library.pictures.labelReader() }) else { return }
    reader = (labels, false)
    context.paintQueue.send(.copy(Picture(path: draft.path), path: labels.input, isForReading: true)) {
      [weak self] painting in
      self?.reader = nil
      guard painting.trouble == nil else { return }
      do {
        try labels.start()
        self?.reader = (labels, true)
      } catch {
        self?.remark = "Drag over a label. \(error)"
      }
    }
  }

  private func ask(_ title: String, advice: String, text: String, then take: @escaping (String) -> Void) {
    context.navigation.open(PromptPanel(context, title: title, advice: advice, verb: "set", text: text, commit: take))
  }

  private func pickDeck() {
    context.pickDeck { [self] name in
      deck = context.library.pictures.deck(forMasksIn: name)
      if deck != name { context.notice = "\(name) cannot hold masks, so the cards go to \(deck)." }
    }
  }

  private func save() {
    var changed = draft
    changed.sheet = editing.sheet
    guard
      context.succeeds({
        try context.takeStep { try $0.pictures.save(changed, heading: heading, to: deck, at: context.now) }
      })
    else { return }
    context.navigation.closePanel()
    didSave(deck)
  }

  private func leave() {
    guard let unsaved else { return context.navigation.closePanel() }
    context.confirm("discard them", unsaved, then: context.navigation.closePanel)
  }
}

extension Context {
  /// Asks for a picture, and passes its path to `take`. An empty answer means the picture on the clipboard.
  func askForPicture(title: String, verb: String, then take: @escaping (String) throws -> Void) {
    let advice = "Press Enter for the picture on the clipboard, or type or browse to a file."
    askForPath(title: title, advice: advice, verb: verb, text: "", of: .pictures) { [self] in
      try take(library.pictures.picture(at: $0))
    }
  }

  /// Opens the mask screen on a picture. Once the cards are saved, their deck is opened for study.
  func mask(pictureAt path: String, for deck: String?) throws {
    navigation.open(
      try MaskScreen(self, picture: path, deck: deck) { [self] deck in
        let report = notice
        study(FlashDeck([deck]))
        notice = notice ?? report
      })
  }
}
