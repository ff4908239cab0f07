import { entriesOf, rowsOf } from './table.ts';

/** The commonest words of rules in Chinese and Japanese. Other words stay as they are, and must match as written. */
const GLOSSES = `
  never = 禁止, 不要, 不得, 不能, 严禁, 切勿, 请勿, 不允许, 不准, 避免, 绝不, 不可以, 不
  no need to = 不需要, 无需, 不必, 不用
  must = 必须, 务必, 应该, 应当, 需要
  always = 始终, 总是, 自动, 立即, 每次, 自動的に, 毎回, 一律, 统一, 所有, 常に, 必ず, すべて, 全て
  only = 只, 仅, のみ, だけ
  ask = 询问, 確認, 确认
  install = 安装, インストール
  package = パッケージ
  function = 函数, 関数
  every = 每个, 每一个, 各
  manually = 手动, 手動
  log = 日志, ログ
  type hints = 类型注解, 类型提示, 型ヒント
  merge = 合并, マージ
  deploy = 部署, デプロイ
  variable = 变量, 変数
  database = 数据库, データベース
  you = エージェント, 你
  remote = 远程, リモート
  may = 可以, 允许
  prefer = 优先
  unless = 除非, 除了, 以外
  if = 如果, 場合
  use = 使用, 采用, 用, 使う, 使って, 使い
  write = 编写, 书写, 撰写, 写, 書く, 書いて, 書き, 記述, 記載
  add = 添加, 追加, 付ける
  edit = 修改, 编辑, 編集, 変更
  delete = 删除, 削除
  run = 运行, 执行, 実行
  respond = 回复, 回答, 交流, 沟通, 返答, 応答, 返信, 会話
  commit message = 提交信息, 提交消息, 提交说明, コミットメッセージ
  commit = 提交, コミット
  force push = 强制推送, 強制プッシュ
  push = 推送, プッシュ
  branch = 分支, ブランチ
  comments = 注释, コメント
  docs = 文档, ドキュメント
  code = 代码, コード
  file = 文件, ファイル
  tests = 测试, テスト
  dependency = 依赖, 依存関係
  package manager = 包管理器, 包管理, パッケージマネージャー, パッケージ管理
  indent = 缩进, インデント
  spaces = 个空格, 空格, スペース
  tabs = 制表符, タブ
  semicolons = 分号, セミコロン
  single quotes = 单引号, シングルクォート
  double quotes = 双引号, ダブルクォート
  emoji = 表情符号, 絵文字
  Chinese = 简体中文, 中文, 汉语, 中国語
  English = 英文, 英语, 英語
  Japanese = 日本語, 日语, 日文
  to = 到
  and = 和
  or = 或者, 或, または
  please = 请, 里, 中, 要, 絶対, 絶対に, 直接, 的, 都, してください, ください, すること, こと, する, します, は, を, で, に, の, が
  , = ，, 、
`;

const ENGLISH = new Map(
  rowsOf(GLOSSES).flatMap((row) => {
    const [english = '', words = ''] = row.split(' = ');
    return entriesOf(words).map((word) => [word, english] as const);
  }),
);
const GLOSSED = new RegExp([...ENGLISH.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');
const CJK = /[\u3040-\u30ff\u4e00-\u9fff]/;
// Japanese negates at the end of the sentence.
const FINAL_NEGATION = /(?:使わない|しない|ない|禁止|しません|ません)(?:で|こと|です|ください|する){0,3}[。.]?$/;

export function glossed(sentence: string): string {
  if (!CJK.test(sentence)) return sentence;
  const fronted = FINAL_NEGATION.test(sentence) ? `never ${sentence.replace(FINAL_NEGATION, '')}` : sentence;
  return fronted.replace(GLOSSED, (word) => ` ${ENGLISH.get(word) ?? word} `);
}
