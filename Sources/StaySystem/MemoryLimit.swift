import Glibc

/// One bound on this process's memory, and how much of it is left now.
package struct MemoryLimit: Equatable, Sendable {
    /// As a person would look for it.
    package let name: String
    package let bytes: Int
    package let free: Int

    package init(name: String, bytes: Int, free: Int) {
        self.name = name
        self.bytes = bytes
        self.free = free
    }

    /// Those that are set: the process's own, its control groups', and the machine's.
    /// - Parameter root: Where `proc` and `sys` are found.
    package static func inForce(root: String = "") -> [MemoryLimit] {
        ofProcess(root: root) + ofControlGroups(root: root) + ofMachine(root: root)
    }

    private static func ofProcess(root: String) -> [MemoryLimit] {
        let limits = Figures(root + "/proc/self/limits")
        let kinds = [
            (name: "the address-space limit", limit: "Max address space", use: "VmSize:"),
            (name: "the data size limit", limit: "Max data size", use: "VmData:"),
        ]
        return kinds.compactMap { kind in
            guard let bytes = limits[kind.limit], let kilobytes = Figures(root + "/proc/self/status")[kind.use] else {
                return nil
            }
            return MemoryLimit(name: kind.name, bytes: bytes, free: bytes - kilobytes * 1024)
        }
    }

    private static func ofControlGroups(root: String) -> [MemoryLimit] {
        Figures(root + "/proc/self/cgroup").lines.flatMap { line -> [MemoryLimit] in
            let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
            guard fields.count == 3 else { return [] }
            let isUnified = fields[1].isEmpty
            guard isUnified || fields[1].split(separator: ",").contains("memory") else { return [] }
            let top = root + "/sys/fs/cgroup" + (isUnified ? "" : "/memory")
            let steps = fields[2].split(separator: "/").map(String.init)
            // Every group above this one binds it too.
            return (0...steps.count).compactMap { depth in
                ofGroup(at: ([top] + steps.prefix(depth)).joined(separator: "/"), isUnified: isUnified)
            }
        }
    }

    private static func ofGroup(at folder: String, isUnified: Bool) -> MemoryLimit? {
        // The first version of control groups writes "no limit" as a number near 2⁶³.
        guard let bytes = Figures(folder + (isUnified ? "/memory.max" : "/memory.limit_in_bytes"))[""], bytes < 1 << 60,
            let used = Figures(folder + (isUnified ? "/memory.current" : "/memory.usage_in_bytes"))[""]
        else { return nil }
        // The kernel drops cached files to make room.
        let details = Figures(folder + "/memory.stat")
        let cached = ["active_file ", "inactive_file "].reduce(0) {
            $0 + (details[isUnified ? $1 : "total_" + $1] ?? 0)
        }
        return MemoryLimit(name: "the control group's memory limit", bytes: bytes, free: bytes - used + cached)
    }

    private static func ofMachine(root: String) -> [MemoryLimit] {
        let kilobytes = Figures(root + "/proc/meminfo")
        guard let total = kilobytes["MemTotal:"], let available = kilobytes["MemAvailable:"] else { return [] }
        return [
            MemoryLimit(
                name: "the machine's memory", bytes: (total + (kilobytes["SwapTotal:"] ?? 0)) * 1024,
                free: (available + (kilobytes["SwapFree:"] ?? 0)) * 1024)
        ]
    }
}

/// A small file of the kernel's, with a label and a number on each line. One that is missing has no lines.
private struct Figures {
    let lines: [String]

    init(_ path: String) {
        let bytes = (try? OpenFile(path).prefix(8192)) ?? []
        lines = bytes.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Nil for a word such as `max` or `unlimited`.
    subscript(label: String) -> Int? {
        let rest = lines.first { $0.utf8.starts(with: label.utf8) }?.dropFirst(label.count)
        return rest?.split(whereSeparator: \.isWhitespace).first.flatMap { Int($0) }
    }
}
