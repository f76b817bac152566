#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

package func processEnvironment() -> [String: String] { ProcessInfo.processInfo.environment }
