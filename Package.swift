// swift-tools-version: 6.2
import PackageDescription

/// By default a generic type is made at run time from its mangled name, which means searching every protocol
/// conformance in the program. With the flag the compiler passes the conformances, and a launch is quicker.
let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  .unsafeFlags(
    ["-Xfrontend", "-disable-concrete-type-metadata-mangled-name-accessors"], .when(configuration: .release)),
]

/// For a module of small functions that others call in their inner loops, which could not otherwise inline them.
let inlined: [SwiftSetting] = [
  .unsafeFlags(["-cross-module-optimization", "-Xfrontend", "-enable-cmo-everything"], .when(configuration: .release))
]

/// For a module that mostly calls others, and so gains nothing from the time that full optimisation takes.
let glue: [SwiftSetting] = [.unsafeFlags(["-Osize"], .when(configuration: .release))]

/// For a library whose soname differs from one Debian release to the next, so that one binary suits them all, or that
/// would only cost a launch its loading. Other libraries that parse users' files stay shared, and so get Debian's fixes.
func copied(_ library: String) -> [LinkerSetting] {
  [.linkedLibrary(":lib\(library).a", .when(platforms: [.linux])), .linkedLibrary(library, .when(platforms: [.macOS]))]
}

func module(_ name: String, imports: [Target.Dependency], _ settings: [SwiftSetting] = [], links: [LinkerSetting] = [])
  -> Target
{
  .target(name: name, dependencies: imports, swiftSettings: strict + settings, linkerSettings: links)
}

func library(_ name: String, pkgConfig: String? = nil, apt: String, brew: String) -> Target {
  .systemLibrary(
    name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt]), .brew([brew])])
}

func support(_ name: String, imports: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: imports, path: "Tests/\(name)", swiftSettings: strict)
}

func tests(_ name: String, imports: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: imports, swiftSettings: strict)
}

let targets: [Target] = [
  module("Libc", imports: ["CSystem"], links: copied("resolv")),
  module("Platform", imports: ["Libc"], links: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
  module("Gestures", imports: ["Platform"], inlined),
  // A test judges some 100,000 strokes, which would take minutes without optimisation.
  module("Strokes", imports: ["Gestures", "UnicodeText"], [.unsafeFlags(["-O"], .when(configuration: .debug))]),
  module("Keymap", imports: ["Gestures", "UnicodeText"], glue),
  module("UnicodeText", imports: ["Platform", "CUtf8proc", "CFribidi"], links: copied("utf8proc")),
  module("SQLite", imports: ["Platform", "CSQLite"]),
  module("JSONCoding", imports: ["UnicodeText", "CJansson"]),
  module("Zip", imports: ["UnicodeText", "CArchive"]),
  module("Content", imports: ["UnicodeText", "CXXHash"], links: copied("xxhash")),
  module("Learning", imports: ["Content", "Strokes", "CPCRE"], links: copied("pcre2-8")),
  module("Markup", imports: ["Content", "CGumbo", "CMD4C", "CExpat"], links: copied("gumbo")),
  module("Anki", imports: ["Learning", "Markup", "JSONCoding", "SQLite", "Zip", "CDigests"], links: copied("md")),
  module("DeckFiles", imports: ["Anki", "CYAML"]),
  module("Lexicon", imports: ["Learning", "Markup", "JSONCoding", "SQLite", "Zip"]),
  module("Mining", imports: ["Lexicon"]),
  module("History", imports: ["Learning", "JSONCoding", "SQLite"]),
  module("Packing", imports: ["Content"], inlined),
  module("Index", imports: ["History", "Packing"]),
  module("Library", imports: ["DeckFiles", "Index", "Keymap", "Mining", "CDecks"], glue),
  module("Canvas", imports: ["Content"], inlined),
  module("PaintJobs", imports: ["Canvas", "Packing"], glue),
  module("Painter", imports: ["PaintJobs", "Markup", "CPango", "CPixbuf", "CFonts"], glue),
  module("Screens", imports: ["Keymap", "Learning", "PaintJobs"]),
  module(
    "Terminal", imports: ["Canvas", "Gestures", "CNcurses", "CZlib"],
    links: copied("ncursesw") + [.linkedLibrary(":libtinfo.a", .when(platforms: [.linux]))]),

  .executableTarget(
    name: "kuchi", dependencies: ["Library", "Screens", "Terminal"], swiftSettings: strict + glue,
    linkerSettings: [
      .unsafeFlags(["-Xclang-linker", "-static-libgcc"], .when(platforms: [.linux], configuration: .release))
    ]),
  .executableTarget(name: "kuchi-painter", dependencies: ["Painter"], swiftSettings: strict + glue),

  .executableTarget(
    name: "simulate", dependencies: ["Learning"], path: "Tests/Simulation", swiftSettings: strict + glue),
  .executableTarget(
    name: "handwriting", dependencies: ["TestSupport"], path: "Tests/Handwriting", swiftSettings: strict),
  support("TestSupport", imports: ["Learning"]),
  support("LibrarySupport", imports: ["Library", "TestSupport"]),
  tests("PlatformTests", imports: ["TestSupport", "Libc"]),
  tests("GesturesTests", imports: ["Gestures", "Learning"]),
  tests("StrokesTests", imports: ["TestSupport"]),
  tests("CanvasTests", imports: ["Canvas"]),
  tests("TerminalTests", imports: ["Terminal", "Learning"]),
  tests("PainterTests", imports: ["Painter", "TestSupport"]),
  tests("LearningTests", imports: ["JSONCoding", "TestSupport"]),
  tests("MarkupTests", imports: ["Markup", "Learning"]),
  tests("DeckFilesTests", imports: ["DeckFiles", "TestSupport"]),
  tests("MiningTests", imports: ["Mining", "TestSupport"]),
  tests("HistoryTests", imports: ["History", "TestSupport"]),
  tests("LibraryTests", imports: ["LibrarySupport"]),
  tests("ScreensTests", imports: ["Screens", "Painter", "LibrarySupport"]),
  tests("EndToEndTests", imports: ["CVterm", "JSONCoding", "TestSupport", "Libc", "kuchi", "kuchi-painter"]),
  .systemLibrary(name: "CVterm", path: "Tests/CVterm", providers: [.apt(["libvterm-dev"]), .brew(["libvterm"])]),

  .target(name: "CSystem", path: "Sources/CLibraries/CSystem"),
  .target(name: "CDecks", path: "Sources/CLibraries/CDecks"),
  .target(name: "CArchive", path: "Sources/CLibraries/CArchive"),
  library("CDigests", apt: "libmd-dev", brew: "libmd"),
  library("CYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev", brew: "libyaml"),
  library("CExpat", apt: "libexpat1-dev", brew: "expat"),
  library("CFonts", pkgConfig: "fontconfig", apt: "libfontconfig-dev", brew: "fontconfig"),
  library("CFribidi", apt: "libfribidi-dev", brew: "fribidi"),
  library("CGumbo", apt: "libgumbo-dev", brew: "gumbo-parser"),
  library("CJansson", apt: "libjansson-dev", brew: "jansson"),
  library("CMD4C", apt: "libmd4c-dev", brew: "md4c"),
  library("CNcurses", apt: "libncurses-dev", brew: "ncurses"),
  library("CPango", pkgConfig: "pangocairo", apt: "libpango1.0-dev", brew: "pango"),
  library("CPCRE", apt: "libpcre2-dev", brew: "pcre2"),
  library("CPixbuf", pkgConfig: "gdk-pixbuf-2.0", apt: "libgdk-pixbuf-2.0-dev", brew: "gdk-pixbuf"),
  library("CSQLite", apt: "libsqlite3-dev", brew: "sqlite"),
  library("CUtf8proc", apt: "libutf8proc-dev", brew: "utf8proc"),
  library("CXXHash", apt: "libxxhash-dev", brew: "xxhash"),
  library("CZlib", apt: "zlib1g-dev", brew: "zlib"),
]

/// The names of a target and of all that it depends on.
func closure(of name: String, among targets: [Target]) -> Set<String> {
  var names: Set<String> = [name]
  for case .byNameItem(let other, _) in targets.first(where: { $0.name == name })?.dependencies ?? [] {
    names.formUnion(closure(of: other, among: targets))
  }
  return names
}

// SwiftPM builds either one product or every target, so the Makefile names the targets that it wants SwiftPM to see.
let needed: Set<String>? = Context.environment["KUCHI_TARGETS"].map { names in
  Set(names.split(separator: " ").flatMap { closure(of: String($0), among: targets) })
}

let package: Package = Package(
  name: "kuchi",
  platforms: [.macOS(.v15)],
  targets: targets.filter { needed?.contains($0.name) != false },
  cLanguageStandard: .c2x
)
