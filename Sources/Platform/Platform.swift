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
