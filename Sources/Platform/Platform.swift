// The one seam to the operating system: other modules import Platform, never Glibc, Darwin or Foundation.
@_exported import CSystem

#if canImport(Glibc)
  @_exported import Glibc
#else
  @_exported import Darwin
#endif

extension String {
  /// The text in a C buffer that a call has filled and ended with a NUL.
  package init(nulTerminated buffer: [CChar]) {
    self.init(decoding: buffer.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
  }
}

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension RandomAccessCollection where Element: Equatable, Index == Int {
  /// The next or the previous element, going round at the ends.
  package func cycled(from current: Element, by step: Int) -> Element {
    self[((firstIndex(of: current) ?? 0) + step + count) % count]
  }
}

extension Array {
  /// The element at an index that came from input, and so may be out of range.
  @inlinable package subscript(safe index: Int) -> Element? { index >= 0 && index < count ? self[index] : nil }
}
