import Canvas
import Gestures
import Strokes

/// A pad as two images: the paper with all that stands still, and over it what moves. Only the second is sent in each
/// frame.
struct PadPixels {
  private struct Subject: Equatable {
    let marks: [PadPicture.Mark]
    let area: Rect
    let theme: Theme
  }

  /// The pen's radius, as a share of the pad's side. `cornerRadius` is in the same unit.
  private static let penRadius: Double = 0.021
  private static let cornerRadius: Double = 0.035

  private var paper: (subject: Subject, image: ImageLayer.Image)?
  private var overlay: (subject: Subject, image: ImageLayer.Image?)?

  /// `area` is in pixels.
  mutating func images(of picture: PadPicture, in area: Rect, theme: Theme) -> [ImageLayer.Image] {
    let (still, moving) = (
      Subject(marks: picture.still, area: area, theme: theme), Subject(marks: picture.moving, area: area, theme: theme)
    )
    if paper?.subject != still { paper = (still, Self.paper(under: still)) }
    if overlay?.subject != moving { overlay = (moving, Self.overlay(of: moving)) }
    return [paper?.image, overlay?.image].compactMap { $0 }
  }

  private static func paper(under subject: Subject) -> ImageLayer.Image {
    let (area, theme) = (subject.area, subject.theme)
    var raster = Raster(area)
    raster.fill(with: theme.padGround, cornerRadius: Int(cornerRadius * Double(area.height)))
    for ends in [[Point(x: 0.5, y: 0.04), Point(x: 0.5, y: 0.96)], [Point(x: 0.04, y: 0.5), Point(x: 0.96, y: 0.5)]] {
      raster.draw(line(of: Stroke(ends), in: area), radius: 0.7, in: theme.color(of: .ink), opacity: 0.13)
    }
    return image(of: subject, on: raster, at: area)
  }

  private static func overlay(of subject: Subject) -> ImageLayer.Image? {
    let boxes = subject.marks.map {
      Raster.bounds(of: line(of: $0.stroke, in: subject.area), radius: radius(of: $0, in: subject.area))
    }
    guard let first = boxes.first, case let box = boxes.reduce(first, { $0.union($1) }).intersection(subject.area),
      !box.isEmpty
    else { return nil }
    var image = image(of: subject, on: Raster(box), at: box)
    image.isFleeting = true
    return image
  }

  /// The lines of a guide are made of one solid colour, so that they are no darker where they cross.
  private static func image(of subject: Subject, on blank: consuming Raster, at box: Rect) -> ImageLayer.Image {
    for mark in subject.marks {
      let (color, isGuide) = (subject.theme.color(of: mark.tone), mark.tone == .ink)
      blank.draw(
        line(of: mark.stroke, in: subject.area), radius: radius(of: mark, in: subject.area),
        in: isGuide ? subject.theme.padGround.mixed(with: color, mark.opacity) : color,
        opacity: isGuide ? 1 : mark.opacity)
    }
    return ImageLayer.Image(
      Pose(blank.bitmap), centerX: Double(box.x) + Double(box.width) / 2,
      centerY: Double(box.y) + Double(box.height) / 2)
  }

  private static func radius(of mark: PadPicture.Mark, in area: Rect) -> Double {
    penRadius * Double(area.height) * (mark.tone == .start ? 1.4 : 1)
  }

  private static func line(of stroke: Stroke, in area: Rect) -> [Raster.Place] {
    stroke.points.map { (Double(area.x) + $0.x * Double(area.width), Double(area.y) + $0.y * Double(area.height)) }
  }
}
