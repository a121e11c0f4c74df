// serve.mjs single|whole: serves this folder to Chromium, and prints what game.js has to tell.
import { spawn } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";

let browser = null;

function answer(url, response) {
    if (url.pathname === "/") {
        response.setHeader("Content-Type", "text/html");
        return '<script type="module" src="game.js"></script>';
    }
    if (url.pathname === "/export") {
        cpSync("newer", "older", { recursive: true });
    } else if (url.pathname === "/end") {
        console.log(decodeURIComponent(url.search.slice(1)));
        browser.kill();
    } else if (existsSync(`.${url.pathname}`)) {
        response.setHeader("Content-Type", "text/javascript");
        return readFileSync(`.${url.pathname}`);
    }
    return "";
}

const server = createServer((request, response) => response.end(answer(new URL(request.url, "http://127.0.0.1"), response)));
server.listen(0, "127.0.0.1", () => {
    // No other host has an address, so the browser reaches nothing but this server.
    browser = spawn("chromium", ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
        "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=profile",
        "--remote-debugging-pipe", `http://127.0.0.1:${server.address().port}/?${process.argv[2]}`],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], timeout: 120000 });
    browser.on("exit", () => process.exit(0));
});
