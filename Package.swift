// swift-tools-version: 6.2
import PackageDescription

// Without the cross-module flags, small functions are called across modules, unspecialised and not inlined.
let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  .unsafeFlags(
    ["-cross-module-optimization", "-Xfrontend", "-enable-cmo-everything", "-enforce-exclusivity=unchecked"],
    .when(configuration: .release)),
]

func module(_ name: String, imports: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: imports, swiftSettings: strict)
}

func library(_ name: String, apt: String, brew: String) -> Target {
  .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", providers: [.apt([apt]), .brew([brew])])
}

func tests(_ name: String, imports: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: imports, swiftSettings: strict)
}

let package: Package = Package(
  name: "kuchi",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "kuchi", targets: ["kuchi"])],
  targets: [
    module("Platform", imports: ["CSystem"]),
    module("Gestures", imports: ["Platform"]),
    module("UnicodeText", imports: ["Platform", "CUtf8proc", "CFribidi"]),
    module("Learning", imports: ["UnicodeText"]),
    module("SQLite", imports: ["Platform", "CSQLite"]),
    module(
      "DeckFiles",
      imports: ["Learning", "SQLite", "CArchive", "CCSV", "CExpat", "CGumbo", "CJansson", "CMD4C", "CStb", "CXXHash"]),
    module("Library", imports: ["Learning", "DeckFiles", "SQLite", "CDecks"]),
    module("Canvas", imports: ["UnicodeText"]),
    module("Screens", imports: ["Gestures", "Learning", "Canvas"]),
    module("Terminal", imports: ["Canvas", "Gestures", "CNcurses"]),

    .executableTarget(name: "kuchi", dependencies: ["Library", "Screens", "Terminal"], swiftSettings: strict),

    .target(name: "TestSupport", dependencies: ["Library"], path: "Tests/TestSupport", swiftSettings: strict),
    tests("GesturesTests", imports: ["Gestures", "Learning"]),
    tests("CanvasTests", imports: ["Canvas"]),
    tests("TerminalTests", imports: ["Terminal"]),
    tests("LearningTests", imports: ["TestSupport"]),
    tests("DeckFilesTests", imports: ["TestSupport"]),
    tests("LibraryTests", imports: ["TestSupport"]),
    tests("ScreensTests", imports: ["Screens", "TestSupport"]),
    tests("EndToEndTests", imports: ["CVterm", "TestSupport"]),
    .systemLibrary(name: "CVterm", path: "Tests/CVterm", providers: [.apt(["libvterm-dev"]), .brew(["libvterm"])]),

    .target(name: "CSystem", path: "Sources/CLibraries/CSystem"),
    .target(name: "CDecks", path: "Sources/CLibraries/CDecks"),
    .target(name: "CArchive", path: "Sources/CLibraries/CArchive"),
    library("CCSV", apt: "libcsv-dev", brew: "libcsv"),
    library("CExpat", apt: "libexpat1-dev", brew: "expat"),
    library("CFribidi", apt: "libfribidi-dev", brew: "fribidi"),
    library("CGumbo", apt: "libgumbo-dev", brew: "gumbo-parser"),
    library("CJansson", apt: "libjansson-dev", brew: "jansson"),
    library("CMD4C", apt: "libmd4c-dev", brew: "md4c"),
    library("CNcurses", apt: "libncurses-dev", brew: "ncurses"),
    library("CSQLite", apt: "libsqlite3-dev", brew: "sqlite"),
    library("CStb", apt: "libstb-dev", brew: "stb"),
    library("CUtf8proc", apt: "libutf8proc-dev", brew: "utf8proc"),
    library("CXXHash", apt: "libxxhash-dev", brew: "xxhash"),
  ],
  cLanguageStandard: .c2x
)
