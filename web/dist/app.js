import{A as h,Aa as C,Ca as O,D as b,L as r,N as y,R as v,T as w,Y as x,b as d,da as E,h as u,i as f,pb as T,qa as I,ra as G,ta as k,ua as D,va as i,ya as M,z as m,za as S}from"./chunk-JIZZV7MH.js";import"./chunk-NLJBF4XX.js";function A(t,s,o){let e=u("game",t.id);if(t.status===s?.status||location.hash===e)return;let n=M.value,p=n?.result!==void 0&&x(n,t),l=E(k(t)),c=I(t);if(t.result){let a=c?c===t.result.causedBy:t.result.reason===12;s?.status===1&&!a&&r({text:S(t.result)})}else t.status===1?o&&!c&&!p&&r({text:m.announce.invited(l),about:e}):(o?D(t)||t.tournamentId:F(t))&&(C("start"),(p||location.hash===u("tournament",t.tournamentId)||t.tournamentId!==""&&i(t))&&!(n&&i(n))?f(t):r({text:m.announce.started(l),about:e}))}function F(t){let s=t.ply===0||t.ply===1&&G(t);return t.tournamentId!==""&&i(t)&&s}function L(){let t,s=o=>{let e=o.target instanceof Element?o.target.closest("a, button"):null,n=e?.textContent;o.detail<=1?t={control:e,text:n}:e&&(e!==t?.control||n!==t.text)&&(o.preventDefault(),o.stopPropagation())};addEventListener("click",s,{capture:!0})}function N(){let t=[];addEventListener("focusin",s=>{t=s.composedPath().filter(o=>o instanceof HTMLElement)}),new MutationObserver(()=>{if(t[0]?.isConnected!==!1||document.activeElement!==document.body)return;let o=t.find(e=>e.isConnected&&e.offsetParent)??document.querySelector("main");o&&o.tabIndex<0&&(o.tabIndex=-1),o?.focus({preventScroll:!0})}).observe(document.body,{childList:!0,subtree:!0})}w();h().then(()=>{d(O(T,{}),document.body),N(),L(),b(),y(),v(A)});
/*!
The Crownhead board is under the MIT licence. Its bundle includes:

Preact            MIT, Copyright (c) 2015-present Jason Miller
Preact Signals    MIT, Copyright (c) 2022-present Preact Team
Protobuf-ES       Apache-2.0, Copyright 2021-2026 Buf Technologies, Inc.
                  and BSD-3-Clause, Copyright 2008 Google Inc.
Connect-ES        Apache-2.0, Copyright 2021-2026 The Connect Authors

The licences: https://spdx.org/licenses/MIT, https://spdx.org/licenses/Apache-2.0 and
https://spdx.org/licenses/BSD-3-Clause.
*/
