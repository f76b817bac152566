/// The images of one frame, which lie over its cells.
package struct ImageLayer: Equatable, Sendable {
  package struct Image: Equatable, Sendable {
    package private(set) var pose: Pose
    /// In pixels from the window's corner. Whole ones, or text would blur.
    package let frame: Rect
    /// The cells between the images of two groups keep their text.
    package var group: Int = 0
    /// Whether it is a few plain colours that change in every frame, over an image that stays.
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

    /// Without its shadow.
    package var body: Rect {
      let size = pose.size(inset: pose.margin)
      return frame.centered(width: size.width, height: size.height)
    }
  }

  /// From the bottom up.
  package var images: [Image] = []
  /// The cells that they may cover. No two of these overlap.
  package var windows: [Rect] = []
  /// The colour behind them.
  package var page: RGB = RGB(0)
  /// Whether they are on the move, so that more frames will follow at once.
  package var isMoving: Bool = false

  package init() {}
}
