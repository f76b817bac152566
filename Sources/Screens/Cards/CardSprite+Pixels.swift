import Canvas

extension CardSprite {
  /// Returns the card's bitmap, posed and placed; nil if it has none. A bitmap of another size is stretched to fit.
  func image(on screen: Graphics.Display) -> ImageLayer.Image? {
    guard let bitmap else { return nil }
    let (cell, margin) = (screen.cell, screen.cell.height)
    let size = cell.pixels(of: face.size)
    let moves = screen.pace == .turns
    // Lower in the stack a card's box only narrows, but its image shrinks both ways. `sag` keeps its bottom in place.
    let scale = moves || brightness < 1 ? box.width / Double(face.size.width) : 1
    let sag = (box.height / 2 * Double(cell.height) - scale * Double(size.height)) / 2
    var pose = Pose(bitmap, margin: margin)
    pose.scale = (
      scale * Double(size.width) / Double(max(1, bitmap.width - 2 * margin)),
      scale * Double(size.height) / Double(max(1, bitmap.height - 2 * margin))
    )
    pose.brightness = brightness
    if moves { (pose.angle, pose.opacity) = (box.angle, opacity) }
    return ImageLayer.Image(
      pose, centerX: box.centerX * Double(cell.width), centerY: box.centerY / 2 * Double(cell.height) + sag)
  }
}
