/// A picture that has been found, with the masks that go over it.
package struct Picture: Hashable, Sendable {
  package let path: String
  package let masks: [Mask]

  package init(path: String, masks: [Mask] = []) {
    self.path = path
    self.masks = masks
  }
}
