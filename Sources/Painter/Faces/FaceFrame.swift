import Canvas
import PaintJobs

/// Where a face's sheet and its content lie, in pixels from the card's corner.
struct FaceFrame {
  /// The sheet's inset and bottom edge, or nil where the content lies on the card itself.
  let sheet: (inset: Double, bottom: Double)?
  let window: ClosedRange<Double>
  let width: Double

  init(_ face: Face) {
    let (unit, height, full) = (Double(face.unit), Double(face.size.height), Double(face.size.width))
    guard face.layout != .card else {
      let padding = min(unit * 0.8, height / 12)
      window = padding...max(padding + 1, height - (face.grades.isEmpty ? padding : unit * 2.5))
      (sheet, width) = (nil, full - 2 * min(unit * 1.2, full / 14))
      return
    }
    let inset = (unit * 0.3).rounded()
    let bottom = (height - (face.hasFooter ? unit * 2.1 : inset)).rounded()
    let padding = min(unit * 0.55, height / 16)
    window = inset + padding...max(inset + padding + 1, bottom - padding)
    (sheet, width) = ((inset, bottom), full - 2 * (inset + min(unit * 0.8, full / 20)))
  }

  var room: Double { window.upperBound - window.lowerBound }
}
