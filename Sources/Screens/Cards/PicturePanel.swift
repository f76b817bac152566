import Canvas
import Content
import Gestures
import Keymap
import Learning
import PaintJobs
import Platform

/// A card's pictures, each as large as the window allows.
final class PicturePanel: Screen {
  private let context: Context
  private let pictures: [Picture]
  private var shown: Int = 0

  /// Starts on the picture at `path`. Fails if the side in sight has no picture.
  init?(_ context: Context, card: FlashCard, isRevealed: Bool, inView path: String?) {
    self.context = context
    let media = context.media.inSight(of: card, isRevealed: isRevealed)
    pictures = media.filter { $0.kind == .picture }.compactMap(context.library.media.picture).uniqued()
    shown = pictures.firstIndex { $0.path == path } ?? 0
    guard !pictures.isEmpty else { return nil }
  }

  var keymap: [Binding] {
    var close = Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel)
    close.keys += context.keys.keys(of: .zoom) + Action.proceed.usualKeys
    guard pictures.count > 1 else { return [close] }
    return [
      close, Binding(.nextValue, "next picture", rank: 1) { [self] in step(1) },
      Binding(.previousValue, "previous", rank: 2) { [self] in step(-1) },
    ]
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let picture = pictures[shown]
    let size = scene.pixels?.cell.pixels(of: area) ?? Rect(width: area.width, height: area.height * 2)
    let job = PaintJob.picture(picture, size: Rect(width: size.width, height: size.height))
    context.paintQueue.explain(.picture(path: picture.path))
    let bitmap =
      context.paintQueue.canPaint(.picture(path: picture.path)) ? context.paintQueue.painting(of: job)?.bitmap : nil
    let inCells = scene.pixels == nil ? bitmap : nil
    scene.add("picture", in: area, model: inCells) { [theme = scene.theme] grid in
      grid.fill(area, with: theme.page)
      guard let inCells else { return }
      for row in area.rows {
        grid.draw(picture: inCells, row: row - area.y, at: area.row(row - area.y), on: theme.page, theme: theme)
      }
    }
    scene.target(area) { [context] in
      let center = Point(x: Double(area.x) + Double(area.width) / 2, y: Double(area.y * 2 + area.height))
      return exclusive(
        Pinch(center: center).onEnded(context.navigation.closePanel), Tap().onEnded(context.navigation.closePanel))
    }
    guard let bitmap, scene.pixels != nil else { return }
    let (x, y) = (Double(size.x) + Double(size.width) / 2, Double(size.y) + Double(size.height) / 2)
    scene.show([ImageLayer.Image(Pose(bitmap), centerX: x, centerY: y)], in: area)
  }

  private func step(_ step: Int) { shown = pictures.indices.cycled(from: shown, by: step) }
}
