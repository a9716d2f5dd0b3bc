// The playground's words. Each `{}` stands for a value.

const ENGLISH = {
  home: "Back to the launcher",
  manual: "Manual",
  make: "Make a game",
  edit: "Edit this game",
  carts: "Your carts",
  restart: "Restart",
  code: "Code",
  workshop: "Workshop",
  download: "Download",
  kept: "Saved in this browser",
  notKept:
    "Not saved: this browser's storage is blocked or full. Download a pack to keep your work.",
  playground: "Playground",
  privacy: "Your work stays in this browser. Nothing is sent anywhere.",
  startFrom: "Start a new game from",
  template: "The template",
  templateHelp: "A small game to make your own. Start here.",
  openPack: "Open a pack…",
  close: "Close",
  cancel: "Cancel",
  create: "Create",
  delete: "Delete",
  replace: "Replace",
  nameGame: "Name your game",
  nameGameHelp: "You can change the title later, in cart.toml.",
  myGame: "My game",
  myCopyOf: "My {}",
  noName: "Type a name.",
  newFile: "New file",
  newFileHelp: 'For example, enemies.lua, which main.lua loads with require("enemies").',
  addFiles: "Add pictures, sounds or other files",
  deleteFile: "Delete this file",
  undo: "Undo",
  redo: "Redo",
  badName: "Use a plain name for a text file, such as enemies.lua or lang/zh.toml.",
  nameTaken: "There is a file of that name.",
  deleteNamed: "Delete {}?",
  replaceFile: "Replace {}?",
  noUndo: "This cannot be undone.",
  notText: "This file is not UTF-8 text. The workshop edits PNG pictures.",
  notAdded: "{} was not added: a cart cannot read such a file.",
  tooLarge: "{} is too large: a cart holds 64 MiB at most.",
  notPack: "{} is not a pack. Choose a .cart, .zip or .lua file.",
  output: "Output",
  outputHelp: "What the game prints with print(…) shows here. Click the game to play it.",
  clear: "Clear",
  asPage: "A page (.html)",
  asPageHelp: "One file that plays offline in a browser. Send it to a friend, or put it online.",
  asPack: "A pack (.cart)",
  asPackHelp: "The cart's files, as a backup. Open it here again, or in the desktop console.",
  notDownloaded: "Nothing was downloaded, because the cart does not load. {}",
  packIsBroken: "The pack has all of your files, but the cart does not load yet. {}",
  conflict: "Another tab changed {}. Your version is {}.",
  looseFile: 'Edits to a dropped file are not kept. Choose "Edit this game" to keep them.',
};

const CHINESE: typeof ENGLISH = {
  home: "返回游戏列表",
  manual: "手册",
  make: "制作游戏",
  edit: "编辑这个游戏",
  carts: "我的卡带",
  restart: "重新开始",
  code: "代码",
  workshop: "工坊",
  download: "下载",
  kept: "已保存在此浏览器中",
  notKept: "未保存：浏览器的存储已满或被禁用。请下载卡带包来保留作品。",
  playground: "创作园地",
  privacy: "作品只保存在此浏览器中，不会上传到任何地方。",
  startFrom: "选一个起点，开始新游戏",
  template: "模板",
  templateHelp: "一个可以随意改造的小游戏。从这里开始吧。",
  openPack: "打开卡带包…",
  close: "关闭",
  cancel: "取消",
  create: "创建",
  delete: "删除",
  replace: "替换",
  nameGame: "给游戏起个名字",
  nameGameHelp: "以后可以在 cart.toml 里修改标题。",
  myGame: "我的游戏",
  myCopyOf: "我的{}",
  noName: "请输入名字。",
  newFile: "新建文件",
  newFileHelp: '例如 enemies.lua，在 main.lua 里用 require("enemies") 加载。',
  addFiles: "添加图片、声音或其他文件",
  deleteFile: "删除这个文件",
  undo: "撤销",
  redo: "重做",
  badName: "请使用普通的文本文件名，例如 enemies.lua 或 lang/zh.toml。",
  nameTaken: "已有同名文件。",
  deleteNamed: "删除 {}？",
  replaceFile: "替换 {}？",
  noUndo: "此操作无法撤销。",
  notText: "这个文件不是 UTF-8 文本。PNG 图片可以在工坊里编辑。",
  notAdded: "未添加 {}：卡带无法读取这种文件。",
  tooLarge: "{} 太大：一个卡带最多 64 MiB。",
  notPack: "{} 不是卡带包。请选择 .cart、.zip 或 .lua 文件。",
  output: "输出",
  outputHelp: "游戏用 print(…) 打印的内容显示在这里。点击游戏画面即可操作。",
  clear: "清空",
  asPage: "网页（.html）",
  asPageHelp: "单个文件，在浏览器里离线就能玩。可以发给朋友，或放到网上。",
  asPack: "卡带包（.cart）",
  asPackHelp: "卡带的文件，可作备份。可以在这里或桌面版里再次打开。",
  notDownloaded: "卡带无法加载，所以没有下载。{}",
  packIsBroken: "卡带包里有你的全部文件，但卡带目前无法加载。{}",
  conflict: "另一个标签页修改了 {}。你的版本是 {}。",
  looseFile: "对拖入文件的修改不会保留。选择“编辑这个游戏”即可保留。",
};

const EDITOR_IN_CHINESE = {
  Find: "查找",
  Replace: "替换为",
  next: "下一个",
  previous: "上一个",
  all: "全部",
  "match case": "区分大小写",
  regexp: "正则表达式",
  "by word": "全字匹配",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "Go to line": "跳转到行",
  go: "跳转",
  Completions: "补全",
};

type Key = keyof typeof ENGLISH;

function isChinese(): boolean {
  return document.documentElement.lang.startsWith("zh");
}

/** Words in the page's language, which follows the console's setting. */
export function say(key: Key, ...values: string[]): string {
  return (isChinese() ? CHINESE : ENGLISH)[key].replaceAll("{}", () => values.shift() ?? "");
}

export function editorPhrases(): Record<string, string> {
  return isChinese() ? EDITOR_IN_CHINESE : {};
}

/** Fills in the words of playground.html: `data-say` is an element's text, and `data-tip` its name. */
export function translatePage(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]")) {
    element.textContent = say(element.dataset.say as Key);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-tip]")) {
    element.title = element.ariaLabel = say(element.dataset.tip as Key);
  }
}
