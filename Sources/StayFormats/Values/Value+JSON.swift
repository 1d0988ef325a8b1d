import StaySupport

extension Value {
    /// Writes this value compactly, with numbers as they were written.
    /// - Parameter isKept: Gets the keys that lead to each member of each object, and says whether to write it.
    package func write(to json: inout JSONWriter, path: inout [Bytes], isKept: ([Bytes]) -> Bool) {
        switch kind {
        case .null: json.null()
        case .true, .false, .number: json.raw(text)
        case .string: json.value(Text(bytes: text))
        case .array: json.array(of: children) { json, element in element.write(to: &json, path: &path, isKept: isKept) }
        case .object:
            json.object { json in
                for member in children {
                    path.append(member.key)
                    defer { path.removeLast() }
                    guard isKept(path) else { continue }
                    json.key(text: member.key.string)
                    member.write(to: &json, path: &path, isKept: isKept)
                }
            }
        }
    }

    /// A copy that outlives the reader.
    package var json: [UInt8] {
        var path: [Bytes] = []
        return JSONWriter.bytes { write(to: &$0, path: &path) { _ in true } }
    }

    private struct Text: JSONValue {
        let bytes: Bytes

        func append(to buffer: inout ByteBuffer) { buffer.append(quoting: bytes) }
    }
}
