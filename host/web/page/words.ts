// The page's own few words. All others are drawn by the console.

const ENGLISH = {
  start: "Click, tap or press a key",
  type: "Tap here to type",
  copy: "Copy this link:",
  stopped: "Cartwheel has stopped: ",
  tooLarge: "the file is too large",
  unreadable: "this cannot be read; a folder has to be zipped first",
  notKept: "This game will not be kept, because the browser's storage is full or blocked",
  editsNotKept: "Your edits last only until this page closes",
  silent: "There is no sound, because this browser allows it only on https and file pages",
};

const CHINESE: typeof ENGLISH = {
  start: "点击屏幕或按任意键开始",
  type: "点这里输入",
  copy: "请复制这个链接：",
  stopped: "Cartwheel 已停止：",
  tooLarge: "文件太大",
  unreadable: "无法读取；文件夹要先压缩成 zip",
  notKept: "浏览器的存储已满或被禁用，这一局无法保留",
  editsNotKept: "你的修改只保留到本页面关闭",
  silent: "没有声音：此浏览器只允许 https 和本地页面发声",
};

/** The words in the page's language. */
export function words(): typeof ENGLISH {
  return document.documentElement.lang.startsWith("zh") ? CHINESE : ENGLISH;
}
