import StaySystem

/// The other files in a workbook's archive that one of them refers to.
struct PartLinks {
    struct Link {
        /// The last step of a URL whose start differs between the editions of the standard.
        var type: String
        var path: String
    }

    /// Every link repeats the folder of its part.
    private static let longestPath = 255

    private(set) var byID: [String: Link] = [:]

    /// - Parameter part: Empty for the archive itself.
    init(of part: String, in archive: ZipArchive) throws(FormatError) {
        guard part.utf8.count <= Self.longestPath else { throw ZipArchive.damaged }
        let steps = part.split(separator: "/")
        let folder = Array(steps.dropLast())
        let list = (folder + ["_rels", "\(steps.last ?? "").rels"]).joined(separator: "/")
        guard archive.contains(list) else { return }
        var links: [String: Link] = [:]
        try XMLReader.forEachElement(in: archive.open(list)) { name, attributes in
            guard name.is("Relationship"), let id = attributes["Id"], let target = attributes["Target"],
                let type = attributes["Type"]?.string.split(separator: "/").last
            else { return }
            links[id.string] = Link(type: String(type), path: Self.resolve(target.string, from: folder))
        }
        byID = links
    }

    func path(ofType type: String) -> String? { byID.values.filter { $0.type == type }.map(\.path).min() }

    private static func resolve(_ target: String, from folder: [Substring]) -> String {
        var steps = target.hasPrefix("/") ? [] : folder
        for step in target.split(separator: "/") where step != "." {
            if step == ".." { _ = steps.popLast() } else { steps.append(step) }
        }
        return steps.joined(separator: "/")
    }
}
