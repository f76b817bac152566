import Canvas

/// All that one frame of the stack shows.
struct StackPicture: Equatable {
  /// The cards under the top one, from the bottom up.
  var under: [CardSprite] = []
  var top: CardSprite?
  var leaving: [CardSprite] = []

  var isEmpty: Bool { under.isEmpty && top == nil && leaving.isEmpty }
  /// Whether the stack is drawn in pixels. Either all of it is, or none.
  var isPainted: Bool { (top ?? leaving.first)?.bitmap != nil }

  func draw(theme: Theme, on grid: inout Grid) {
    for sprite in under { sprite.drawCovered(on: &grid, theme: theme) }
    top?.draw(on: &grid, theme: theme)
    for sprite in leaving { sprite.draw(on: &grid, theme: theme) }
  }

  func images(on screen: Graphics.Display) -> [ImageLayer.Image] {
    (under + [top].compactMap { $0 } + leaving).compactMap { $0.image(on: screen) }
  }
}

/// The place where a lifted card is dropped to set it aside.
enum Tray {
  case hidden, shown, hovered

  func layOut(in frame: Rect, scene: inout Scene) {
    guard self != .hidden else { return }
    scene.add("tray", in: frame, state: self, floats: true) {
      [theme = scene.theme, isHovered = self == .hovered] grid in
      let style = isHovered ? theme.focus : theme.accent
      grid.fill(frame, with: isHovered ? theme.focusFill : theme.bandFill)
      grid.frame(frame, style)
      grid.draw(isHovered ? "✓ Set aside" : "Set aside", in: frame.row(1), .center, style.adding(.bold))
    }
  }
}
