/// The images of one frame, which lie over its cells.
package struct ImageLayer: Equatable, Sendable {
  package struct Image: Equatable, Sendable {
    package private(set) var pose: Pose
    /// Where the image lies, in pixels from the window's corner. They are whole pixels, or its text would blur.
    package let frame: Rect
    /// The image's group. Sixel sends each group as one rectangle, so the cells between two groups keep their text.
    package var group: Int = 0
    /// Whether the image is a few plain colours that change in every frame, over an image that stays.
    package var isFleeting: Bool = false

    package init(_ pose: Pose, centerX: Double, centerY: Double) {
      self.pose = pose
      var frame = pose.size()
      frame.x = Int((centerX - Double(frame.width) / 2).rounded())
      frame.y = Int((centerY - Double(frame.height) / 2).rounded())
      self.frame = frame
    }

    package func dimmed(to brightness: Double) -> Image {
      var image = self
      image.pose.brightness = brightness
      return image
    }

    /// The image's frame without its shadow.
    package var body: Rect {
      let size = pose.size(inset: pose.margin)
      return frame.centered(width: size.width, height: size.height)
    }
  }

  /// The images, from the bottom up.
  package var images: [Image] = []
  /// The areas, in cells, that the images may cover. No two overlap.
  package var windows: [Rect] = []
  /// The colour behind the images.
  package var page: RGB = RGB(0)
  /// Whether the images are moving, so that more frames will follow at once.
  package var isMoving: Bool = false

  package init() {}
}
