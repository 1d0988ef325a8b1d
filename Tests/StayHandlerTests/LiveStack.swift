import Foundation
import StayHandler
import StaySupport
import Testing

/// `deploy/stack` serving one catalog on a free loopback port, for as long as this object lives.
final class LiveStack: Sendable {
    private static let root = URL(filePath: #filePath).appending(path: "../../..").standardized
    private static let binary =
        ProcessInfo.processInfo.environment["STAYEDGE_BINARY"] ?? Bundle.main.bundleURL.appending(path: "stayedge").path

    private let file = FileManager.default.temporaryDirectory.appending(path: "stayedge-\(UUID()).json")
    private let process = Process()
    private let port: UInt16

    init(catalog: Data, environment: [String: String]) throws {
        try catalog.write(to: file)
        port = try Self.freePort()
        let output = Pipe()
        // A test's thread has every signal blocked, and a child that inherited that would never see `terminate`.
        process.executableURL = URL(filePath: "/usr/bin/env")
        let stack = ["--default-signal", Self.root.appending(path: "deploy/stack").path]
        process.arguments =
            stack + [Self.binary, file.path, String(port), "--no-cache", "--no-rate-limit", "--workers", "1"]
        process.environment = ProcessInfo.processInfo.environment.merging(environment) { $1 }
        process.standardOutput = output
        process.standardError = FileHandle.nullDevice
        try process.run()
        try #require(!output.fileHandleForReading.availableData.isEmpty, "deploy/stack did not start \(Self.binary)")
    }

    deinit {
        if process.isRunning { process.terminate() }
        try? FileManager.default.removeItem(at: file)
    }

    /// Speaks HTTP/1.0 by hand, since a URL library would mend or refuse the bad targets that tests send.
    func send(_ request: Request) throws -> Response {
        let connection = try Self.socket(on: port, connect)
        let fields = request.headers.fields.map { "\($0.name): \($0.value)\r\n" }.joined()
        try connection.write(
            contentsOf: Data("\(request.method) ".utf8) + request.rawTarget + Data(" HTTP/1.0\r\n\(fields)\r\n".utf8))
        let reply = try connection.readToEnd() ?? Data()
        let gap = try #require(reply.firstRange(of: Data("\r\n\r\n".utf8)))
        let lines = String(decoding: reply[..<gap.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
        var response = Response(
            status: try #require(Int(lines[0].dropFirst(9).prefix(3))), body: Array(reply[gap.upperBound...]))
        for line in lines.dropFirst() {
            let name = line.prefix { $0 != ":" }
            response.headers.add(String(name), String(line.dropFirst(name.count + 2)))
        }
        return response
    }

    private static func freePort() throws -> UInt16 {
        let probe = try socket(on: 0, bind)
        var address = sockaddr()
        var length = socklen_t(MemoryLayout<sockaddr>.size)
        withExtendedLifetime(probe) { _ = getsockname(probe.fileDescriptor, &address, &length) }
        return UInt16(bigEndian: unsafeBitCast(address, to: sockaddr_in.self).sin_port)
    }

    private static func socket(
        on port: UInt16, _ attach: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32
    ) throws -> FileHandle {
        let descriptor = Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        var loopback = sockaddr_in()
        loopback.sin_family = sa_family_t(AF_INET)
        loopback.sin_port = port.bigEndian
        loopback.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var address = unsafeBitCast(loopback, to: sockaddr.self)
        guard attach(descriptor, &address, socklen_t(MemoryLayout<sockaddr>.size)) == 0 else {
            throw SystemError("use port \(port)")
        }
        return handle
    }
}
