import Canvas
import Content
import Gestures
import Learning
import Platform

/// The masks as they are being changed: which is chosen, what the arrows do to it, and how to go back.
final class MaskEditing {
  enum Mode: Equatable {
    case choosing, moving, sizing
    /// A second mask is being chosen, to be grouped with the one at this index.
    case grouping(Int)
  }

  private(set) var sheet: MaskSheet
  private(set) var chosen: Int?
  private(set) var mode: Mode = .choosing
  var isMagnified: Bool = false
  /// The centre of the magnified view as the mouse last set it. With nil, the view follows the chosen mask.
  private var spot: Mask.Point?
  private var earlier: [(sheet: MaskSheet, chosen: Int?)] = []

  init(_ sheet: MaskSheet, chosen: Int?) { (self.sheet, self.chosen) = (sheet, chosen) }

  var canUndo: Bool { !earlier.isEmpty }
  var cover: MaskSheet.Cover? { chosen.map { sheet.covers[$0] } }

  /// The point of the picture at the centre of the view; nil unless the view is magnified.
  var center: Mask.Point? { isMagnified ? spot ?? cover?.box.center ?? Mask.Point(x: 0.5, y: 0.5) : nil }

  func undo() {
    if let last = earlier.popLast() { (sheet, chosen) = last }
    mode = .choosing
  }

  func change(_ body: (inout MaskSheet) -> Void) {
    earlier.append((sheet, chosen))
    body(&sheet)
  }

  /// Adds a mask for each label that no mask overlaps yet, and returns how many were added.
  func propose(_ labels: [(box: MaskSheet.Box, text: String)]) -> Int {
    let new = labels.filter { label in !sheet.covers.contains { $0.box.overlaps(label.box) } }
    guard !new.isEmpty else { return 0 }
    change { sheet in for label in new { sheet.add(label.box, label: label.text) } }
    chosen = chosen ?? 0
    return new.count
  }

  func remove() {
    guard let place = chosen else { return }
    change { $0.remove(at: place) }
    chosen = sheet.covers.isEmpty ? nil : min(place, sheet.covers.count - 1)
  }

  // MARK: By keys

  /// Adds a mask and starts moving it. It is a copy of the chosen one, just below that, or else starts in the middle.
  func add() {
    let middle = MaskSheet.Box(x: 0.42, y: 0.47, width: 0.16, height: 0.06)
    change { [cover] in $0.add(cover.map { $0.box.moved(x: 0, y: $0.box.height) } ?? middle) }
    (chosen, mode, spot) = (sheet.covers.count - 1, .moving, nil)
  }

  func begin(_ next: Mode) {
    change { _ in }
    mode = next
  }

  /// Ends the current mode, and completes any grouping. Moving is followed by sizing.
  func finish() {
    if case .grouping(let first) = mode, let chosen { sheet.group(first, with: chosen) }
    mode = mode == .moving ? .sizing : .choosing
  }

  /// Handles an arrow, which moves or sizes the chosen mask by `step`, or chooses another mask. Returns false at either
  /// end of the list, unless a mask is being chosen for a group.
  func nudge(x: Int, y: Int, step: (x: Double, y: Double)) -> Bool {
    let (across, down) = (Double(x) * step.x, Double(y) * step.y)
    spot = nil
    switch (mode, chosen) {
    case (.moving, let place?): sheet.covers[place].box = sheet.covers[place].box.moved(x: across, y: down)
    case (.sizing, let place?): sheet.covers[place].box = sheet.covers[place].box.grown(x: across, y: down)
    default:
      let next = (chosen ?? -1) + x + y
      guard sheet.covers.indices.contains(next) else { return mode != .choosing }
      chosen = next
    }
    return true
  }

  // MARK: By the mouse

  /// A drag on a mask moves it, or from its lower right corner sizes it. Anywhere else, it draws one.
  func gesture(on board: MaskBoard) -> any Gesture<Command> {
    var update: ((Point) -> Void)?
    let tap = Tap().onChange { [self] state, tap -> Command? in
      state == .ended ? { self.tap(at: tap.position, on: board) } : nil
    }
    let drag = Drag().onChange { [self] state, drag -> Command? in
      guard state.isActive || state == .ended else { return nil }
      return {
        update = update ?? self.beginDrag(at: drag.position - drag.translation, on: board)
        update?(drag.position)
      }
    }
    return exclusive(tap, drag)
  }

  private func place(at point: Point, on board: MaskBoard) -> Int? {
    let under = sheet.covers.indices.filter { board.cells(of: sheet.covers[$0].box).contains(point) }
    return under.contains { $0 == chosen } ? chosen : under.last
  }

  private func tap(at point: Point, on board: MaskBoard) {
    let place = place(at: point, on: board)
    if case .grouping(let first) = mode, let place { sheet.group(first, with: place) }
    spot = place == nil ? board.box(from: point, to: point)?.center ?? spot : center
    (chosen, mode) = (place ?? chosen, .choosing)
  }

  private func beginDrag(at start: Point, on board: MaskBoard) -> (Point) -> Void {
    begin(.choosing)
    spot = center
    let original = sheet
    guard let place = place(at: start, on: board) else {
      return { [self] end in
        guard let box = board.box(from: start, to: end) else { return }
        sheet = original
        sheet.add(box)
        chosen = sheet.covers.count - 1
      }
    }
    chosen = place
    let (box, cells) = (sheet.covers[place].box, board.cells(of: sheet.covers[place].box))
    let isCorner = start.column == cells.maxX - 1 && start.row == cells.maxY - 1 && cells.width > 1
    return { [self] end in
      let (x, y) = (Double(end.column - start.column) * board.step.x, Double(end.row - start.row) * board.step.y)
      sheet.covers[place].box = isCorner ? box.grown(x: x, y: y) : box.moved(x: x, y: y)
    }
  }
}
