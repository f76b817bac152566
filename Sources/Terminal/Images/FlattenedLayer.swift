import Canvas

/// A layer's images laid over one another, for a terminal that shows only one image in a place.
struct FlattenedLayer {
  private var layer: ImageLayer = ImageLayer()
  private var rendered: [(pose: Pose, bitmap: Bitmap)] = []

  var bitmaps: [Bitmap] { rendered.map(\.bitmap) }

  /// Renders the images of a new layer, reusing any whose pose has not changed.
  mutating func take(_ new: ImageLayer) {
    if layer.page != new.page { rendered = [] }
    layer = new
    rendered = new.images.map { image in
      rendered.first { $0.pose == image.pose } ?? (image.pose, image.pose.rendered(on: new.page))
    }
  }

  func pixels(of area: Rect, over ground: UInt32) -> [UInt32] {
    var pixels = [UInt32](repeating: ground, count: area.width * area.height)
    for (image, own) in zip(layer.images, rendered) { own.bitmap.draw(at: image.frame, on: &pixels, of: area) }
    return pixels
  }
}
