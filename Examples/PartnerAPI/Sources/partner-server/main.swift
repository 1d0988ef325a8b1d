import Foundation
import PartnerAPI
import StayKit

let environment = ProcessInfo.processInfo.environment
let keys = environment["API_KEYS"]?.split(separator: ",").map(String.init) ?? []

do {
    guard let catalog = environment["CATALOG"], !keys.isEmpty else { fail("Set CATALOG and API_KEYS.") }
    try Server(socket: environment["SOCKET"]).run(Handler(catalogAt: catalog, following: true)) { handler in
        partnerAPI(around: handler, keys: keys)
    }
} catch {
    fail("\(error)")
}

func fail(_ cause: String) -> Never {
    FileHandle.standardError.write(Data("\(cause)\n".utf8))
    exit(1)
}
