import Canvas
import Platform

/// The kitty graphics protocol. An image is sent once for each pose, and after that only placed.
struct KittyPresenter: Presenter {
  private struct Sent {
    let id: Int
    let pose: Pose
    /// The image's part in each window, as a rectangle on the screen and one in the image.
    var placements: [Placement] = []
  }

  private struct Placement: Equatable {
    let target: Rect
    let source: Rect
    let depth: Int
  }

  /// The placement ids reserved for each image, which is more than it can have windows. iTerm2 takes a placement's id
  /// to be unique among all images.
  private static let placementsEach: Int = 100
  /// The first image id. Lower ids are kept for the graphics queries.
  private static let firstID: Int = 100

  private let cell: CellSize
  private let share: KittyCommands.Sharing
  /// Whether the terminal frees a deleted image only when its id is sent again, as Konsole does.
  private let keepsDeleted: Bool
  private var sent: [Sent] = []
  private var page: RGB?
  /// The ids of deleted images, ready for reuse. Reusing the id of a visible image would take that image off the screen
  /// until the new one had arrived.
  private var freeIDs: [Int] = []
  private var nextID: Int = firstID

  init(cell: CellSize, keepsDeleted: Bool = false, share: @escaping KittyCommands.Sharing) {
    (self.cell, self.keepsDeleted, self.share) = (cell, keepsDeleted, share)
  }

  mutating func update(to layer: ImageLayer, over grid: Grid) -> ImageUpdate {
    var update = ImageUpdate()
    var unused = exchange(&sent, with: [])
    let hasSamePage = exchange(&page, with: layer.page) == layer.page
    for (depth, image) in layer.images.enumerated() {
      let placements = placements(of: image, depth: depth, in: layer)
      guard !placements.isEmpty else { continue }
      let known = unused.firstIndex { $0.pose == image.pose && hasSamePage }
      var own = known.map { unused.remove(at: $0) } ?? send(image.pose, on: layer.page, in: &update)
      place(&own, at: placements, in: &update)
      sent.append(own)
    }
    for old in unused { update.add(bytes: KittyCommands.deletion(of: old.id)) }
    freeIDs += unused.map(\.id)
    return update
  }

  mutating func clear() -> [UInt8] {
    let deletions = exchange(&sent, with: []).flatMap { KittyCommands.deletion(of: $0.id) }
    let onePixel = Array("AAAA".utf8)
    let used = keepsDeleted ? Self.firstID..<nextID : 0..<0
    (freeIDs, nextID) = ([], Self.firstID)
    return deletions + used.flatMap { KittyCommands.command("a=t,i=\($0),f=24,s=1,v=1", payload: onePixel) }
  }

  private func placements(of image: ImageLayer.Image, depth: Int, in layer: ImageLayer) -> [Placement] {
    layer.windows.map { cell.pixels(of: $0).intersection(image.frame) }.filter { !$0.isEmpty }.map { target in
      var source = target
      source.x -= image.frame.x
      source.y -= image.frame.y
      // A negative depth would tint the whole window in kitty.
      return Placement(target: target, source: source, depth: depth + 1)
    }
  }

  private func place(_ image: inout Sent, at placements: [Placement], in update: inout ImageUpdate) {
    for (index, placement) in placements.enumerated() where image.placements[safe: index] != placement {
      let (target, source) = (placement.target, placement.source)
      update.moveCursor(column: target.x / cell.width, row: target.y / cell.height)
      update.add(
        bytes: KittyCommands.command(
          "a=p,i=\(image.id),p=\(image.id * Self.placementsEach + index),x=\(source.x),y=\(source.y),w=\(source.width),h=\(source.height),"
            + "X=\(target.x % cell.width),Y=\(target.y % cell.height),z=\(placement.depth),C=1"))
    }
    for index in image.placements.indices.dropFirst(placements.count) {
      update.add(bytes: KittyCommands.command("a=d,d=i,i=\(image.id),p=\(image.id * Self.placementsEach + index)"))
    }
    image.placements = placements
  }

  private mutating func send(_ pose: Pose, on page: RGB, in update: inout ImageUpdate) -> Sent {
    if freeIDs.isEmpty { (freeIDs, nextID) = ([nextID], nextID + 1) }
    let id = freeIDs.removeLast()
    update.add(bytes: KittyCommands.sending(pose.rendered(on: page), keys: "a=t,i=\(id)", share: share).joined())
    update.hasPixels = true
    return Sent(id: id, pose: pose)
  }
}
