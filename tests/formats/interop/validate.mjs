// Runs Khronos's validator on each file. An error or a warning fails; its hints are counted.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    const hints = new Set(issues.messages.filter(one => one.severity > 1).map(one => one.code));
    console.log(`${basename(path)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`, ...hints);
    for (const { code, pointer, message } of issues.messages.filter(one => one.severity <= 1).slice(0, 5)) {
        console.log(`    ${code} ${pointer}: ${message}`);
        process.exitCode = 1;
    }
}
