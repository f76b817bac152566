import CPixbuf
import Content
import Platform

/// A picture as gdk-pixbuf decodes it. It is given as bytes with no name, so an SVG has no place from which to reach
/// another file or an address.
final class PictureFile {
  /// The state shared with the loader's `size-prepared` callback, which chooses the size to decode at.
  private final class Sizing {
    let choose: (_ width: Double, _ height: Double, _ isVector: Bool) -> Double
    var natural: (width: Int, height: Int) = (0, 0)
    var isVector: Bool = false
    var isTooLarge: Bool = false

    init(choose: @escaping (Double, Double, Bool) -> Double) { self.choose = choose }
  }

  /// The most pixels that a photo's longer side is decoded to. No window shows more.
  static let longestSide: Int = 3000

  /// The size that the file says it has.
  let natural: (width: Int, height: Int)
  let isVector: Bool
  private let pixbuf: OpaquePointer

  /// Decodes a picture. A vector drawing is made to fit `size`, and a photo keeps its own size up to `longestSide`.
  init(path: String, fitting size: (width: Double, height: Double)) throws {
    guard Files.status(of: path).size <= InputLimits.pictureBytes else { throw Self.tooLarge }
    guard let bytes = try? Files.bytes(of: path) else { throw Self.unreadable }
    guard PictureHeader.pixels(of: bytes) <= InputLimits.picturePixels else { throw Self.tooLarge }
    let isDrawing = PictureHeader.isDrawing(bytes)
    guard let loader = isDrawing ? gdk_pixbuf_loader_new_with_type("svg", nil) : gdk_pixbuf_loader_new() else {
      throw Self.trouble(with: path)
    }
    defer { g_object_unref(loader) }
    let sizing = Sizing { width, height, isVector in
      isVector ? min(size.width / width, size.height / height) : min(1, Double(Self.longestSide) / max(width, height))
    }
    Self.connect(sizing, to: loader)
    let isRead = gdk_pixbuf_loader_write(loader, bytes, gsize(bytes.count), nil) != 0
    let isClosed = gdk_pixbuf_loader_close(loader, nil) != 0
    guard !sizing.isTooLarge else { throw Self.tooLarge }
    guard isRead, isClosed, let decoded = gdk_pixbuf_loader_get_pixbuf(loader),
      let upright = gdk_pixbuf_apply_embedded_orientation(decoded)
    else { throw Self.trouble(with: path) }
    let isTurned = gdk_pixbuf_get_width(upright) != gdk_pixbuf_get_width(decoded)
    natural = isTurned ? (sizing.natural.height, sizing.natural.width) : sizing.natural
    isVector = sizing.isVector
    pixbuf = upright
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(pixbuf)) }

  func surface(width: Int, height: Int) throws -> Surface {
    // gdk-pixbuf's bilinear filter averages all the source pixels that fall into one, so it shrinks smoothly.
    guard let scaled = gdk_pixbuf_scale_simple(pixbuf, Int32(width), Int32(height), GDK_INTERP_BILINEAR),
      let bytes = gdk_pixbuf_read_pixels(scaled)
    else { throw Self.tooLarge }
    defer { g_object_unref(UnsafeMutableRawPointer(scaled)) }
    let (stride, channels) = (Int(gdk_pixbuf_get_rowstride(scaled)), Int(gdk_pixbuf_get_n_channels(scaled)))
    let surface = Surface(width: width, height: height)
    surface.withPixels { pixels in
      var (row, x, index) = (bytes, 0, 0)
      while index < pixels.count {
        let source = row + x * channels
        let alpha = channels == 4 ? UInt32(source[3]) : 255
        let (red, green, blue) = (UInt32(source[0]) * alpha, UInt32(source[1]) * alpha, UInt32(source[2]) * alpha)
        pixels[index] = alpha << 24 | (red / 255) << 16 | (green / 255) << 8 | blue / 255
        index += 1
        (row, x) = x + 1 < width ? (row, x + 1) : (row + stride, 0)
      }
    }
    return surface
  }

  private static var tooLarge: PaintError { PaintError("The picture is too large to draw; o opens it.") }
  private static var unreadable: PaintError { PaintError("The picture is damaged, or of a kind that cannot be drawn.") }

  /// Returns the error for a picture that did not load. The WebP and SVG loaders are separate packages, so a missing
  /// one is named.
  private static func trouble(with path: String) -> PaintError {
    let suffix = Path.suffix(of: path)
    guard let package = ["webp": "webp-pixbuf-loader", "svg": "librsvg2-common"][suffix] else { return unreadable }
    guard let loader = gdk_pixbuf_loader_new_with_type(suffix, nil) else {
      return PaintError("Drawing this picture needs \(package); o opens it.")
    }
    gdk_pixbuf_loader_close(loader, nil)
    g_object_unref(loader)
    return unreadable
  }

  private static func connect(_ sizing: Sizing, to loader: UnsafeMutablePointer<GdkPixbufLoader>) {
    typealias Handler = @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>, Int32, Int32, UnsafeRawPointer) -> Void
    let handler: Handler = { loader, width, height, context in
      let sizing = Unmanaged<Sizing>.fromOpaque(context).takeUnretainedValue()
      sizing.natural = (max(1, Int(width)), max(1, Int(height)))
      sizing.isVector = gdk_pixbuf_loader_get_format(loader).map(gdk_pixbuf_format_is_scalable) ?? 0 != 0
      sizing.isTooLarge = !sizing.isVector && Int(width) * Int(height) > InputLimits.picturePixels
      // Setting a size of zero stops the loader.
      guard !sizing.isTooLarge else { return gdk_pixbuf_loader_set_size(loader, 0, 0) }
      let (across, down) = (Double(sizing.natural.width), Double(sizing.natural.height))
      let scale = sizing.choose(across, down, sizing.isVector)
      guard scale != 1 else { return }
      gdk_pixbuf_loader_set_size(
        loader, max(1, Int32((across * scale).rounded())), max(1, Int32((down * scale).rounded())))
    }
    g_signal_connect_data(
      loader, "size-prepared", unsafeBitCast(handler, to: GCallback.self), Unmanaged.passUnretained(sizing).toOpaque(),
      nil, GConnectFlags(rawValue: 0))
  }
}
