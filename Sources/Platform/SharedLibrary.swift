internal import Libc

/// A C library that may not be installed. It is loaded when it is first needed, and stays.
package struct SharedLibrary {
  private let handle: UnsafeMutableRawPointer

  /// The first of them that can be loaded.
  package init?(_ names: [String]) {
    guard let found = names.lazy.compactMap({ dlopen($0, RTLD_LAZY | RTLD_LOCAL) }).first else { return nil }
    handle = found
  }

  /// Looks up a function by name. `Function` must be the function's true type, with the C convention.
  package func function<Function>(_ name: String) -> Function? {
    dlsym(handle, name).map { unsafeBitCast($0, to: Function.self) }
  }
}
