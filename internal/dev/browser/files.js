"use strict";

// mountFiles gives Go the part of Node's fs API that package os needs. The
// host's files are read-only; it returns a writable folder that is in memory.
function mountFiles(cwd, output) {
	const temporary = "/memory";
	const memory = new Map([[temporary, {folder: true}]]);
	const opened = new Map();
	let nextFD = 3;

	const flags = {O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_TRUNC: 8, O_APPEND: 16, O_EXCL: 32, O_DIRECTORY: 64};
	const writing = flags.O_WRONLY | flags.O_RDWR | flags.O_CREAT | flags.O_TRUNC;

	function refuse(code) {
		throw Object.assign(new Error(code), {code});
	}

	function resolve(path) {
		const names = [];
		for (const name of (path.startsWith("/") ? path : `${cwd}/${path}`).split("/")) {
			if (name === "..") names.pop();
			else if (name !== "" && name !== ".") names.push(name);
		}
		return "/" + names.join("/");
	}

	const inMemory = (path) => `${resolve(path)}/`.startsWith(`${temporary}/`);
	const writable = (path) => inMemory(path) ? resolve(path) : refuse("EROFS");
	const parent = (path) => path.slice(0, path.lastIndexOf("/"));
	const children = (path) => [...memory.keys()].filter((p) => parent(p) === path).map((p) => p.slice(path.length + 1));

	async function find(path) {
		if (inMemory(path)) return memory.get(resolve(path)) ?? refuse("ENOENT");
		const response = await fetch("file?path=" + encodeURIComponent(resolve(path)));
		// Resolving a path's links looks at each folder on its way. Those that the host keeps back show as empty.
		if (!response.ok && cwd.startsWith(`${resolve(path)}/`)) return {folder: true, names: []};
		if (!response.ok) refuse("ENOENT");
		if (response.headers.has("Folder")) return {folder: true, names: await response.json()};
		return {bytes: new Uint8Array(await response.arrayBuffer())};
	}

	function create(path, file) {
		if (memory.has(path)) refuse("EEXIST");
		if (!memory.get(parent(path))?.folder) refuse("ENOENT");
		memory.set(path, file);
	}

	async function remove(path, folder) {
		const file = await find(writable(path));
		if (Boolean(file.folder) !== folder) refuse(folder ? "ENOTDIR" : "EISDIR");
		if (children(resolve(path)).length > 0) refuse("ENOTEMPTY");
		memory.delete(resolve(path));
	}

	const stat = (file) => ({
		dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0,
		mode: file.folder ? 0o40755 : 0o100644,
		size: file.bytes?.length ?? 0,
		isDirectory: () => Boolean(file.folder),
	});

	const calls = {
		async open(path, mode) {
			if (mode & writing) path = writable(path);
			if (mode & flags.O_CREAT && (mode & flags.O_EXCL || !memory.has(path))) create(path, {bytes: new Uint8Array()});
			const file = await find(path);
			if (mode & flags.O_TRUNC) file.bytes = new Uint8Array();
			opened.set(nextFD, {file, mode, position: mode & flags.O_APPEND ? file.bytes.length : 0});
			return nextFD++;
		},
		read(fd, buffer, offset, length, position) {
			const handle = opened.get(fd) ?? refuse("EBADF");
			const start = position ?? handle.position;
			const bytes = (handle.file.bytes ?? refuse("EISDIR")).subarray(start, start + length);
			buffer.set(bytes, offset);
			if (position === null) handle.position += bytes.length;
			return bytes.length;
		},
		write(fd, buffer, offset, length, position) {
			const bytes = buffer.subarray(offset, offset + length);
			if (fd < 3) return fs.writeSync(fd, bytes);
			const handle = opened.get(fd);
			if (!(handle?.mode & writing)) refuse("EBADF");
			const start = position ?? handle.position;
			const grown = new Uint8Array(Math.max(handle.file.bytes.length, start + length));
			grown.set(handle.file.bytes);
			grown.set(bytes, start);
			handle.file.bytes = grown;
			if (position === null) handle.position += length;
			return length;
		},
		async rename(from, to) {
			const file = await find(writable(from));
			if (file.folder) refuse("ENOSYS");
			memory.set(writable(to), file).delete(resolve(from));
		},
		close: (fd) => opened.delete(fd),
		fstat: (fd) => stat((opened.get(fd) ?? refuse("EBADF")).file),
		stat: async (path) => stat(await find(path)),
		lstat: async (path) => stat(await find(path)),
		readdir: async (path) => (await find(path)).names ?? children(resolve(path)),
		mkdir: (path) => create(writable(path), {folder: true}),
		rmdir: (path) => remove(path, true),
		unlink: (path) => remove(path, false),
		chmod: writable,
		fchmod() {},
	};
	for (const [name, call] of Object.entries(calls)) {
		fs[name] = (...args) => {
			const callback = args.pop();
			(async () => call(...args))().then((result) => callback(null, result), callback);
		};
	}
	fs.constants = flags;
	fs.writeSync = (fd, bytes) => {
		output(fd, bytes.slice());
		return bytes.length;
	};
	process.cwd = () => cwd;
	path.resolve = resolve;
	return temporary;
}
